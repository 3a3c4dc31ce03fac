package dev.factmill.engine.torch;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.bytedeco.openblas.global.openblas_nolapack;

/**
 * Runs batches side by side, each on a core of its own. To split every operation between the cores
 * instead would leave all but one idle through the many small ones.
 */
final class Lanes {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("libtorch-lane-%d").daemon(true).build());

  private static final AtomicInteger CALLERS = new AtomicInteger();

  private Lanes() {}

  /**
   * The results of the jobs numbered from 0. They start in that order, so a job may wait for an
   * earlier one. None is still running when this ends, even by a failure.
   */
  static <T> List<T> map(Setup setup, int atOnce, int jobs, IntFunction<T> job) {
    int lanes = NumberUtils.min(setup.lanes(), atOnce, jobs);
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(jobs);
    AtomicInteger next = new AtomicInteger();
    Runnable lane =
        () -> {
          Libtorch.limitThreads(setup.threads() / lanes);
          for (int i = next.getAndIncrement(); i < jobs; i = next.getAndIncrement()) {
            results.set(i, job.apply(i));
          }
        };
    Executor executor = lanes == 1 ? Runnable::run : THREADS;
    boolean alone = CALLERS.incrementAndGet() == 1 && lanes == 1;
    try {
      if (setup.threads() > 1) {
        // Several lanes would queue for the process's one pool of these threads.
        openblas_nolapack.blas_set_num_threads(alone ? setup.threads() : 1);
      }
      CompletableFuture.allOf(
              IntStream.range(0, lanes)
                  .mapToObj(any -> CompletableFuture.runAsync(lane, executor))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      ExceptionUtils.rethrow(e.getCause());
    } finally {
      CALLERS.decrementAndGet();
    }
    return IntStream.range(0, jobs).mapToObj(results::get).toList();
  }
}
