package dev.factmill.claims;

import dev.factmill.base.Softmax;
import java.io.Serializable;

/** A distribution over the three labels. */
public record Probabilities(double supports, double refutes, double notEnoughInfo)
    implements Serializable {
  public static final Probabilities NO_EVIDENCE = new Probabilities(0, 0, 1);

  /** From logits; minus infinity rules a label out. */
  public static Probabilities softmax(double supports, double refutes, double neither) {
    double[] shares = Softmax.of(supports, refutes, neither);
    return new Probabilities(shares[0], shares[1], shares[2]);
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
