package dev.factmill.engine.torch;

import java.time.Duration;
import java.util.function.UnaryOperator;

/** One worker's link to the others of a training run, over which they add up their numbers. */
public final class Workers implements AutoCloseable {
  private Workers() {}

  /** A run with one worker, which opens no socket. */
  public static Workers alone() {
    return new Workers();
  }

  /**
   * Returns once all {@code size} workers have called it.
   *
   * @param host the address of this machine to listen on, which the others can reach
   * @param timeout the longest wait for the others, now and in each sum
   * @param ofRankZero called once by every worker with a text; returns the text that rank 0 gave
   */
  public static Workers connect(
      int rank, int size, String host, Duration timeout, UnaryOperator<String> ofRankZero) {
    throw new UnsupportedOperationException();
  }

  /** The sums over all workers, each of which must call this with as many numbers. */
  public double[] sum(double... numbers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
