package dev.factmill.verify;

import dev.factmill.claims.Label;
import dev.factmill.model.Input;
import java.util.List;

/**
 * What a verifier's cheapest tier says of a claim, for {@code distil} to teach or to judge by.
 *
 * @param pairs what the model read; none if there was no evidence worth reading
 * @param logits for each pair
 * @param lead about the largest change of a logit that leaves the label standing
 */
public record FirstAnswer(List<Input> pairs, List<float[]> logits, Label label, double lead) {
  /** No lead is this large: at such a margin, the tier is sure of nothing. */
  public static final double BEYOND_ANY_LEAD = 64;

  private static final double SMALLEST_STEP = 1.0 / 32;

  static FirstAnswer of(Hearing hearing) {
    double lead = 0;
    for (double step = BEYOND_ANY_LEAD / 2;
        step >= SMALLEST_STEP && hearing.hasPairs();
        step /= 2) {
      lead += hearing.standsWithin(lead + step) ? step : 0;
    }
    return new FirstAnswer(
        hearing.answered(), hearing.logits(), hearing.decision().probabilities().likeliest(), lead);
  }
}
