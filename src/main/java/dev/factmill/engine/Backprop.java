package dev.factmill.engine;

import java.util.List;

/** A graph bound to {@link Parameters}, ready to give gradients. For one thread at a time. */
public interface Backprop extends AutoCloseable {
  /**
   * Adds the gradient of the batch's loss to the parameters' gradients.
   *
   * @param batch not empty; fastest when sorted by length
   * @return the loss: the sum over examples and labels of -target × log softmax(logits)
   */
  double accumulate(List<Example> batch);

  /**
   * Adds the batches' gradients in their order; see {@link Engine#lanes}.
   *
   * @param atOnce the most whose activations may be in memory together
   */
  default double accumulateAll(List<List<Example>> batches, int atOnce) {
    return batches.stream().mapToDouble(this::accumulate).sum();
  }

  /** The parameters' values have changed: brings any copies of them up to date. */
  void refresh();

  /** Leaves the parameters open. */
  @Override
  void close();
}
