package dev.factmill.model;

import java.io.Serializable;
import java.util.List;

/**
 * The classifier head with which training starts.
 *
 * @param labels by logit index
 * @param fresh whether it is drawn from the seed, rather than taken from the base model
 */
public record Head(List<String> labels, boolean fresh) implements Serializable {
  public Head {
    labels = List.copyOf(labels);
    if (labels.size() < 2 || labels.stream().distinct().count() < labels.size()) {
      throw new IllegalArgumentException("a head needs two or more distinct labels: " + labels);
    }
  }

  /** A new head. One that the base model has is left out. */
  public static Head fresh(List<String> labels) {
    return new Head(labels, true);
  }

  /** The base model's own head, with new names for {@link BaseModel#labels()}, in their order. */
  public static Head kept(List<String> labels) {
    return new Head(labels, false);
  }
}
