package dev.factmill.engine;

import java.util.List;

/** A learned tensor, by the name and shape that it has in a checkpoint. */
public record Weight(String name, List<Long> shape) {
  /** How many numbers it has. */
  public long size() {
    return shape.stream().reduce(1L, Math::multiplyExact);
  }
}
