package dev.factmill.engine.samediff;

import dev.factmill.engine.Backprop;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Program;
import dev.factmill.engine.WeightSource;

/** Runs graphs on SameDiff, in fp32. ND4J's native libraries load with the first graph. */
public final class SameDiffEngine implements Engine {
  private final Backend backend;

  /** The number of threads holds for the whole process: the engine that started last sets it. */
  public SameDiffEngine(int threads, Device device) {
    this.backend = new Backend(threads, device);
  }

  @Override
  public Program compile(Graph graph, WeightSource weights) {
    backend.start();
    return new SameDiffProgram(graph, new Weights(graph, weights), backend);
  }

  @Override
  public Backprop differentiate(Graph graph, Parameters parameters) {
    backend.start();
    return new SameDiffBackprop(graph, parameters, backend);
  }
}
