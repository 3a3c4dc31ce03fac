package dev.factmill.engine.samediff;

import dev.factmill.engine.Example;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A SameDiff graph's placeholders, each with the way to fill it for a run. */
final class Feeds {
  /** What a run's arrays are made from, and in. In inference there are no examples. */
  record Run(Batch batch, List<Example> examples, Buffers buffers) {}

  private final SameDiff graph;
  private final Map<String, Function<Run, INDArray>> fillers = new HashMap<>();

  Feeds(SameDiff graph) {
    this.graph = graph;
  }

  /** The placeholder of this name. If it was asked for before, the earlier filler stands. */
  SDVariable get(String name, DataType type, Function<Run, INDArray> filler) {
    return fillers.putIfAbsent(name, filler) == null
        ? graph.placeHolder(name, type)
        : graph.getVariable(name);
  }

  Map<String, INDArray> fill(Run run) {
    Map<String, INDArray> arrays = new HashMap<>();
    fillers.forEach((name, filler) -> arrays.put(name, filler.apply(run)));
    return arrays;
  }
}
