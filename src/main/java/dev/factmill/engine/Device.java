package dev.factmill.engine;

import java.io.Serializable;

/**
 * Where an engine computes.
 *
 * @param index the number of a CUDA device among those that this process sees; -1 for the CPU
 */
public record Device(int index) implements Serializable {
  public static final Device CPU = new Device(-1);

  public static Device cuda(int index) {
    if (index < 0) {
      throw new IllegalArgumentException("a CUDA device's number must be 0 or more: " + index);
    }
    return new Device(index);
  }

  public boolean isCuda() {
    return index >= 0;
  }

  @Override
  public String toString() {
    return isCuda() ? "cuda:" + index : "cpu";
  }
}
