package dev.factmill.engine;

import java.util.Map;
import java.util.Objects;

/** One example, unpadded: for each named input of a graph, one id a token. */
public record Sequence(Map<String, long[]> inputs) {
  public Sequence {
    if (inputs.values().stream().mapToInt(ids -> ids.length).distinct().count() != 1) {
      throw new IllegalArgumentException("inputs must be of one length: " + inputs.keySet());
    }
  }

  public long[] input(String name) {
    return Objects.requireNonNull(inputs.get(name), name);
  }

  public int length() {
    return inputs.values().iterator().next().length;
  }
}
