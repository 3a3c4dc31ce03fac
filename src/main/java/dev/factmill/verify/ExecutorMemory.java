package dev.factmill.verify;

import dev.factmill.base.InputException;
import org.apache.spark.SparkConf;

/**
 * A model lives outside the JVM's heap. YARN and Kubernetes kill an executor that outgrows its
 * overhead, late and with little explanation, so too small a one is refused at the start.
 */
public final class ExecutorMemory {
  private static final long LIBRARIES_MIB = 512;
  private static final long PER_CORE_MIB = 128;

  private ExecutorMemory() {}

  static void requireRoomFor(long weightBytes, SparkConf spark) {
    // Weights are held twice while they are packed.
    require(2 * weightBytes, 0, spark);
  }

  /** Each task of an executor may be a worker, with a model of its own. */
  public static void requireRoomToTrain(long workerBytes, long activationBytes, SparkConf spark) {
    long tasks = spark.getInt("spark.executor.cores", 1) / spark.getInt("spark.task.cpus", 1);
    require(tasks * workerBytes, tasks * activationBytes, spark);
  }

  private static void require(long modelBytes, long activationBytes, SparkConf spark) {
    if (!spark.get("spark.master", "").matches("yarn.*|k8s:.*")) {
      return;
    }
    long cores = spark.getInt("spark.executor.cores", 1);
    long needed =
        LIBRARIES_MIB + (modelBytes >> 20) + Math.max(activationBytes >> 20, PER_CORE_MIB * cores);
    long given = overheadMib(spark);
    if (given < needed) {
      throw new InputException(
          ("this model needs about %d MiB outside each executor's heap, and there are %d;"
                  + " add --conf spark.executor.memoryOverhead=%dm to spark-submit")
              .formatted(needed, given, needed));
    }
  }

  private static long overheadMib(SparkConf spark) {
    if (spark.contains("spark.executor.memoryOverhead")) {
      return spark.getSizeAsMb("spark.executor.memoryOverhead", "0");
    }
    double share = spark.getDouble("spark.executor.memoryOverheadFactor", 0.1);
    return Math.max(
        spark.getSizeAsMb("spark.executor.minMemoryOverhead", "384m"),
        (long) (share * spark.getSizeAsMb("spark.executor.memory", "1g")));
  }
}
