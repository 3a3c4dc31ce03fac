package dev.factmill.verify;

import dev.factmill.base.Softmax;
import dev.factmill.claims.Evidence;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Each sentence's share in a graph verifier's verdict. */
final class SentenceWeights {
  private SentenceWeights() {}

  /**
   * The evidence with the weights of this verdict and no other, heaviest first.
   *
   * @param answer so many logits, and then a score for each sentence that was read as a node
   */
  static List<Evidence> of(List<Evidence> evidence, float[] answer, int logits) {
    double[] shares = Softmax.of(answer, logits);
    return IntStream.range(0, evidence.size())
        .mapToObj(i -> evidence.get(i).withWeight(i < shares.length ? rounded(shares[i]) : null))
        .sorted(
            Comparator.comparing(Evidence::weight, Comparator.nullsLast(Comparator.reverseOrder())))
        .toList();
  }

  private static Double rounded(double share) {
    return Math.round(share * 1e6) / 1e6;
  }
}
