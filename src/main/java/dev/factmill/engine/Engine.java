package dev.factmill.engine;

/** A tensor library, set to one precision. */
public interface Engine {
  Program compile(Graph graph, WeightSource weights);
}
