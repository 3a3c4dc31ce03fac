package dev.factmill.claims;

import java.io.Serializable;

/** A distribution over the three labels. */
public record Probabilities(double supports, double refutes, double notEnoughInfo)
    implements Serializable {
  public static final Probabilities NO_EVIDENCE = new Probabilities(0, 0, 1);

  public static Probabilities proportionalTo(double supports, double refutes, double neither) {
    double sum = supports + refutes + neither;
    return new Probabilities(supports / sum, refutes / sum, neither / sum);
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
