package dev.factmill.train;

import java.io.Serializable;
import java.util.Locale;

/**
 * One evaluation on the dev set.
 *
 * @param loss the plain mean cross-entropy of the rows that have evidence
 */
public record DevScore(long step, double loss, double accuracy, double macroF1)
    implements Serializable {

  public String describe() {
    return String.format(
        Locale.ROOT,
        "step %,d: dev loss %.4f, accuracy %.4f, macro F1 %.4f",
        step,
        loss,
        accuracy,
        macroF1);
  }
}
