package dev.factmill.engine;

import java.util.stream.IntStream;

/**
 * What DeBERTa's attention knows of positions (He et al., 2021): a query and a key for each
 * distance between two tokens. To the score of query i for key j it adds q(i)·keys(i - j) and
 * k(j)·queries(i - j).
 *
 * @param queries [2 × buckets, width], as are the keys
 * @param buckets distances up to half of this have a row each; longer ones share rows
 * @param longest the distance at which the rows end
 */
public record Distances(Value queries, Value keys, int buckets, int longest) {
  /**
   * The rows of {@link #keys} for so many queries and keys, in an order in which a shift lines them
   * up: query i and key j meet at place {@code queries - 1 - i + j}.
   */
  public int[] keyRows(int queries, int keys) {
    return IntStream.range(0, queries + keys).map(place -> row(queries - 1 - place)).toArray();
  }

  /** The same of {@link #queries}: key j and query i meet at place {@code keys - 1 - j + i}. */
  public int[] queryRows(int queries, int keys) {
    return IntStream.range(0, queries + keys).map(place -> row(place - (keys - 1))).toArray();
  }

  /** How many rows at each end of the tables no sequence of up to this length reads. */
  public int unreadRows(int length) {
    return Math.min(row(-length), 2 * buckets - 1 - row(length));
  }

  private int row(int distance) {
    double near = Math.floorDiv(buckets, 2);
    double size = Math.abs(distance);
    if (size > near) {
      size = near + Math.ceil(Math.log(size / near) / Math.log((longest - 1) / near) * (near - 1));
    }
    return Math.max(0, Math.min(2 * buckets - 1, buckets + Integer.signum(distance) * (int) size));
  }
}
