package dev.factmill.engine;

/** A tensor library, set to one precision and device. */
public interface Engine {
  /** For inference: the graph has no dropout. */
  Program compile(Graph graph, WeightSource weights);

  /** For training: the graph's result is logits, [batch, labels]. */
  Backprop differentiate(Graph graph, Parameters parameters);

  /** How many batches it runs side by side, when it is given several at once. */
  default int lanes() {
    return 1;
  }

  /** Where this engine wants its {@link Parameters}: host memory, unless it says otherwise. */
  default Device parameterDevice() {
    return Device.CPU;
  }
}
