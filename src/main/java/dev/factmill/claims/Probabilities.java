package dev.factmill.claims;

import java.io.Serializable;

/** A distribution over the three labels. */
public record Probabilities(double supports, double refutes, double notEnoughInfo)
    implements Serializable {
  public static final Probabilities NO_EVIDENCE = new Probabilities(0, 0, 1);

  /** From logits; minus infinity rules a label out. */
  public static Probabilities softmax(double supports, double refutes, double neither) {
    double largest = Math.max(supports, Math.max(refutes, neither));
    double first = Math.exp(supports - largest);
    double second = Math.exp(refutes - largest);
    double third = Math.exp(neither - largest);
    double sum = first + second + third;
    return new Probabilities(first / sum, second / sum, third / sum);
  }

  public double of(Label label) {
    return switch (label) {
      case SUPPORTS -> supports;
      case REFUTES -> refutes;
      case NOT_ENOUGH_INFO -> notEnoughInfo;
    };
  }

  /** The likeliest label; a tie decides nothing. */
  public Label likeliest() {
    if (supports > Math.max(refutes, notEnoughInfo)) {
      return Label.SUPPORTS;
    }
    return refutes > Math.max(supports, notEnoughInfo) ? Label.REFUTES : Label.NOT_ENOUGH_INFO;
  }
}
