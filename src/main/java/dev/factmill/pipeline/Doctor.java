package dev.factmill.pipeline;

import dev.factmill.base.InputException;
import dev.factmill.base.Sparks;
import dev.factmill.engine.Device;
import dev.factmill.model.SelfCheck;
import dev.factmill.verify.Compute;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Runs a {@link SelfCheck} on each executor, and on each of its devices that tasks get. */
public final class Doctor {
  /** Spark deals tasks out to the executors that it has; those that start late need more rounds. */
  private static final int ROUNDS = 5;

  /**
   * What one task found.
   *
   * @param place its executor, host and device
   * @param check null if it could not run, and then {@code fault} says why
   */
  public record Finding(
      String executor, String place, @Nullable SelfCheck check, String fault, boolean passed)
      implements Serializable {}

  private Doctor() {}

  /** One finding for each place, a failed one if there was any. */
  public static List<Finding> run(Compute compute) {
    JavaSparkContext spark = Sparks.context();
    Map<String, Finding> byPlace = new TreeMap<>();
    Set<String> unchecked = new HashSet<>();
    for (int round = 0; round == 0 || (round < ROUNDS && !unchecked.isEmpty()); round++) {
      int tasks = Sparks.isLocal() ? 1 : spark.defaultParallelism();
      for (Finding found :
          spark
              .parallelize(Collections.nCopies(tasks, compute), tasks)
              .map(Doctor::examine)
              .collect()) {
        byPlace.merge(found.place(), found, (first, next) -> first.passed() ? next : first);
      }
      if (!Sparks.isLocal()) {
        unchecked = new HashSet<>(CollectionConverters.asJava(spark.sc().getExecutorIds()));
        byPlace.values().stream().map(Finding::executor).forEach(unchecked::remove);
      }
    }
    List<Finding> findings = new ArrayList<>(byPlace.values());
    unchecked.forEach(id -> findings.add(new Finding(id, id, null, "it took no task", false)));
    return findings;
  }

  private static Finding examine(Compute compute) {
    String executor = SparkEnv.get().executorId();
    String place = executor + " on " + SparkEnv.get().blockManager().blockManagerId().host();
    try {
      Device device = compute.prepareTask();
      place += ", device " + device;
      SelfCheck check =
          SelfCheck.of(compute.engine().create(compute.precision(), compute.threads(), device));
      return new Finding(executor, place, check, "", check.passes(compute.precision()));
    } catch (InputException e) {
      return new Finding(executor, place, null, String.valueOf(e.getMessage()), false);
    } catch (IOException | RuntimeException | LinkageError e) {
      return new Finding(executor, place, null, ExceptionUtils.getRootCauseMessage(e), false);
    }
  }
}
