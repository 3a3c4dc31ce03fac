package dev.factmill.train;

import dev.factmill.base.InputException;
import dev.factmill.base.Progress;
import dev.factmill.base.Sparks;
import dev.factmill.train.Saves.Manifest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import me.tongfei.progressbar.ProgressBar;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.api.java.JavaRDD;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction1;

/** Runs the workers as one barrier stage. Spark never retries that, so this does. */
final class BarrierJob {
  private final Plan plan;
  private final Saves saves;
  private int evaluationsShown;

  private BarrierJob(Plan plan) {
    this.plan = plan;
    this.saves = plan.saves();
  }

  /** The manifest of the ended run. */
  static Manifest run(Plan plan) throws IOException {
    return new BarrierJob(plan).attemptUntilEnded();
  }

  private Manifest attemptUntilEnded() throws IOException {
    Progress.say("Rows: " + RowCounts.describe(plan.rows().counts().fates()));
    int failures = 0;
    while (true) {
      Optional<Manifest> from = saves.latest();
      if (from.isPresent() && from.get().state() == null) {
        return from.get();
      }
      long done = savedSteps();
      if (done > 0) {
        Progress.say("Resuming from the checkpoint at step " + done);
      }
      try {
        attempt(done);
      } catch (ExecutionException failure) {
        Slots.awaitIdle(plan.run().timeout());
        Optional<String> fault = saves.fault();
        if (fault.isPresent()) {
          throw new InputException(fault.get());
        }
        failures = savedSteps() > done ? 1 : failures + 1;
        if (failures > plan.run().retries()) {
          throw new IOException(
              "training failed; the same command resumes it: " + failure.getMessage());
        }
        Progress.say("A worker failed; trying again. " + cause(failure));
      }
    }
  }

  private void attempt(long done) throws IOException, ExecutionException {
    saves.forgetLastAttempt();
    int workers = Slots.workers(plan.run(), plan.rows().train().count());
    Sparks.context().setJobDescription("Training");
    JavaRDD<Integer> tasks =
        Sparks.context()
            .parallelize(Collections.nCopies(workers, 0), workers)
            .rdd()
            .barrier()
            .mapPartitions(
                new Task(plan, Slots.threads(workers, plan.compute().threads())),
                false,
                ClassTag.<Integer>apply(Integer.class))
            .toJavaRDD();
    Future<List<Integer>> job = tasks.collectAsync();
    try (ProgressBar bar =
        Progress.bar("Training", plan.schedule().steps()).startsFrom(done, Duration.ZERO).build()) {
      while (!hasEnded(job)) {
        saves.status().ifPresent(status -> show(status, bar));
      }
      History history = saves.latest().orElseThrow().history();
      show(
          new Saves.Status(history.steps().size(), history.recentLoss(), history.evaluations()),
          bar);
    } finally {
      job.cancel(true);
      Sparks.context().setJobDescription(null);
    }
  }

  private static boolean hasEnded(Future<?> job) throws ExecutionException, IOException {
    try {
      job.get(1, TimeUnit.SECONDS);
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("training was interrupted");
    }
  }

  private void show(Saves.Status status, ProgressBar bar) {
    bar.stepTo(status.step())
        .setExtraMessage(String.format(Locale.ROOT, "loss %.4f", status.loss()));
    while (evaluationsShown < status.evaluations().size()) {
      Progress.say("  " + status.evaluations().get(evaluationsShown++).describe());
    }
  }

  private long savedSteps() throws IOException {
    return saves.latest().map(saved -> saved.history().steps().size()).orElse(0);
  }

  /** Spark's message says that the stage failed, and in its second line why. */
  private static String cause(ExecutionException failure) {
    List<String> lines = String.valueOf(failure.getMessage()).lines().limit(2).toList();
    return lines.get(lines.size() - 1);
  }

  /** Barrier stages have no Java API. */
  private static final class Task extends AbstractFunction1<Iterator<Integer>, Iterator<Integer>>
      implements Serializable {
    private final Plan plan;
    private final int threads;

    Task(Plan plan, int threads) {
      this.plan = plan;
      this.threads = threads;
    }

    @Override
    public Iterator<Integer> apply(Iterator<Integer> nothing) {
      Uncheck.run(() -> Worker.run(plan, threads));
      return nothing;
    }
  }
}
