package dev.factmill.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.factmill.base.Json;
import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import dev.factmill.text.Language;
import java.util.List;
import org.junit.jupiter.api.Test;

class HearingTest {
  private static final LabelHead HEAD =
      LabelHead.of("test", List.of("entailment", "contradiction", "neutral"));
  private static final Claim.Origin RETRIEVED = new Claim.Origin(1, "en");

  @Test
  void aVerdictStandsWithinItsLead() {
    Hearing hearing = heard(null, 2, 0, 0.5f);
    assertThat(hearing.standsWithin(1.4)).isTrue();
    assertThat(hearing.standsWithin(1.6)).isFalse();
    assertThat(FirstAnswer.of(hearing).lead()).isBetween(1.45, 1.5);
  }

  /** The model is 95% sure of a contradiction, which is just what a retrieved sentence needs. */
  @Test
  void aCallIsCloseWhereTheReadingDrawsItsLine() {
    assertThat(heard(null, -9, 3.1f, 0).standsWithin(1)).isTrue();
    Hearing retrieved = heard(RETRIEVED, -9, 3.1f, 0);
    assertThat(retrieved.decision().probabilities().likeliest()).isEqualTo(Label.REFUTES);
    assertThat(retrieved.standsWithin(0.3)).isFalse();
  }

  @Test
  void aSentenceThatDecidesEndsTheQuestionsOfItsTierAlone() {
    Hearing hearing = heard(RETRIEVED, 0, 0, 0.2f);
    assertThat(hearing.questions()).hasSize(1).isNotEqualTo(hearing.answered());

    hearing = heard(RETRIEVED, 0.2f, -9, 0);
    assertThat(hearing.questions()).isEmpty();
    assertThat(hearing.standsWithin(0.3)).as("the next sentence might refute").isFalse();
    var first = hearing.answered();
    hearing.openBefore(new Tier(null, false, null, 0));
    assertThat(hearing.questions()).isEqualTo(first);
  }

  /** With the answer on the first of two sentences. */
  private static Hearing heard(Claim.Origin origin, float... logits) {
    var sentence = new Evidence("Rome", 0, "Rome is a city in Italy.", null, null, null);
    Claim claim =
        new Claim(
            IntNode.valueOf(0),
            "Rome is in Spain.",
            List.of(sentence, new Evidence("Rome", 1, "It is old.", null, null, null)),
            origin,
            null,
            Json.MAPPER.createObjectNode());
    Hearing hearing = new Hearing(claim, new NliReading(claim, Language.ENGLISH, 2), HEAD);
    hearing.hear("key", logits);
    return hearing;
  }
}
