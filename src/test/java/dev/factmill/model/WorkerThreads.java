package dev.factmill.model;

import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Workers as threads of this JVM, which meet on loopback. */
public final class WorkerThreads {
  /** What one worker does. */
  public interface Job<T> {
    T run(int rank, Workers workers) throws IOException, InterruptedException;
  }

  private WorkerThreads() {}

  /** The results by rank. */
  public static <T> List<T> run(int size, Duration timeout, Job<T> job)
      throws InterruptedException, ExecutionException {
    CompletableFuture<String> leader =
        new CompletableFuture<String>().orTimeout(1, TimeUnit.MINUTES);
    ExecutorService threads = Executors.newFixedThreadPool(size);
    try {
      List<Future<T>> futures = new ArrayList<>();
      for (int rank : IntStream.range(0, size).toArray()) {
        UnaryOperator<String> ofRankZero =
            text -> {
              if (rank == 0) {
                leader.complete(text);
              }
              return leader.join();
            };
        futures.add(
            threads.submit(
                () -> {
                  try (Workers workers =
                      Workers.connect(rank, size, "127.0.0.1", timeout, ofRankZero)) {
                    return job.run(rank, workers);
                  }
                }));
      }
      List<T> results = new ArrayList<>();
      for (Future<T> future : futures) {
        results.add(future.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }
}
