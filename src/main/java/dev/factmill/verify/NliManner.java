package dev.factmill.verify;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.model.Checkpoint;
import dev.factmill.text.Language;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How an NLI model is shown retrieved evidence.
 *
 * @param joint whether the sentences are one premise, or each a premise of its own
 * @param sentences the most that are read
 */
record NliManner(boolean joint, int sentences) implements Serializable {
  private enum Setting {
    AUTO,
    SENTENCES,
    JOINT
  }

  /** A student's margin holds only for premises like those that it was taught on. */
  static NliManner from(Settings settings, Checkpoint model, @Nullable Student student) {
    boolean joint =
        switch (settings.choice("verify.nli-reading", Setting.class)) {
          case AUTO -> student == null ? model.isDeberta() : student.joint();
          case SENTENCES -> false;
          case JOINT -> true;
        };
    if (student != null && student.joint() != joint) {
      throw new InputException(
          "the model's student was distilled with another verify.nli-reading; leave that at auto,"
              + " or add --set verify.student=false");
    }
    return new NliManner(joint, settings.integer("verify.nli-sentences", 1, 1000));
  }

  Reading of(Claim claim, Language language) {
    return joint && claim.origin() != null
        ? new JointNliReading(claim, language, sentences)
        : new NliReading(claim, language, sentences);
  }
}
