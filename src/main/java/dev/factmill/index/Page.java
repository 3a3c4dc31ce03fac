package dev.factmill.index;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page as the index stores it.
 *
 * @param key its {@code title} in the tables, which predictions carry
 */
public record Page(String key, @Nullable Long revisionId, List<Sentence> sentences) {
  /** Lines ascend, but may have gaps. */
  public record Sentence(int line, String text) {}
}
