package dev.factmill.engine;

import java.util.List;

/** A graph with its weights, ready to run. Any number of threads may run it at once. */
public interface Program extends AutoCloseable {
  /** The rows of the graph's result. Fastest with equal lengths next to each other. */
  List<float[]> run(List<Sequence> batch);

  /** The rows for each of the batches; see {@link Engine#lanes}. */
  default List<List<float[]>> runAll(List<List<Sequence>> batches) {
    return batches.stream().map(this::run).toList();
  }

  /** Frees the weights. No run may be under way, or follow. */
  @Override
  void close();
}
