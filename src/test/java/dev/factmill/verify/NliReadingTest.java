package dev.factmill.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.Checkpoint;
import dev.factmill.model.TextPair;
import dev.factmill.model.TinyCheckpoint;
import dev.factmill.text.Language;
import java.util.List;
import org.junit.jupiter.api.Test;

class NliReadingTest {
  private static final String CLAIM = "The Eiffel Tower is in Rome .";
  private static final Claim.Origin WIKI = new Claim.Origin(1, "en");
  private static final Evidence ROME = sentence("Rome", "Rome is a city.");
  private static final Evidence PARIS =
      sentence("Eiffel_Tower_-LRB-tower-RRB-", "It is in Paris .");
  private static final Evidence IRON = sentence("Eiffel Tower", "The Eiffel Tower is of iron.");
  private static final Evidence WHALES = sentence("Whale", "Whales sing.");

  @Test
  void onlyTheFirstRetrievedSentencesOnTheClaimsSubjectAreRead() {
    assertThat(reading(WIKI, ROME, PARIS, WHALES, IRON, PARIS).pairs())
        .containsExactly(
            new TextPair("Eiffel Tower: It is in Paris.", "The Eiffel Tower is in Rome."),
            new TextPair("The Eiffel Tower is of iron.", "The Eiffel Tower is in Rome."));
    assertThat(reading(WIKI, ROME, WHALES).pairs()).isEmpty();
  }

  @Test
  void aHeadlineIsNotTakenForOneLongName() {
    for (String claim :
        List.of("The Eiffel Tower Is In Rome", "THE EIFFEL TOWER, OF IRON, IS IN ROME")) {
      assertThat(new Relevance(claim, Language.ENGLISH).isOnTopic(PARIS)).as(claim).isTrue();
    }
  }

  @Test
  void allGivenEvidenceIsReadUnlessItSharesNoWord() {
    assertThat(reading(null, ROME, PARIS, WHALES, IRON).pairs()).hasSize(3);
  }

  @Test
  void retrievedSentencesAreReadUntilOneDecides() {
    NliReading reading = reading(WIKI, ROME, PARIS, IRON);
    Probabilities doubts = new Probabilities(0, 0.9, 0.1);
    Probabilities supports = new Probabilities(0.6, 0, 0.4);
    Probabilities refutes = new Probabilities(0, 1, 0);
    assertThat(reading.wanted(List.of(), 2)).isEqualTo(1);
    assertThat(reading.wanted(List.of(doubts), 1)).isEqualTo(1);
    assertThat(reading.wanted(List.of(doubts, doubts), 0)).isZero();
    assertThat(reading.wanted(List.of(supports), 1)).isZero();
    assertThat(reading.wanted(List.of(refutes), 1)).isZero();
    assertThat(reading.decide(List.of(doubts, supports)).bestFirst()).startsWith(IRON);
    assertThat(reading.decide(List.of(refutes, supports)).bestFirst()).startsWith(PARIS);
    assertThat(reading(null, PARIS, IRON).wanted(List.of(), 2)).isEqualTo(2);
  }

  @Test
  void inGivenEvidenceSupportOutranksRefutationAndItsSentenceComesFirst() {
    Probabilities supports = new Probabilities(0.6, 0, 0.4);
    Reading.Decision decision =
        reading(null, WHALES, PARIS, IRON).decide(List.of(new Probabilities(0, 1, 0), supports));
    assertThat(decision.probabilities()).isEqualTo(supports);
    assertThat(decision.bestFirst()).containsExactly(IRON, WHALES, PARIS);
  }

  @Test
  void aRetrievedSentenceRefutesOnlyIfTheModelIsSure() {
    List<Probabilities> likely = List.of(new Probabilities(0.1, 0.8, 0.1));
    assertThat(reading(null, PARIS).decide(likely).probabilities()).isEqualTo(likely.get(0));
    Probabilities discounted = reading(WIKI, PARIS).decide(likely).probabilities();
    assertThat(discounted.refutes()).isCloseTo(1 / 6.0, within(1e-9));
    assertThat(discounted.notEnoughInfo()).isCloseTo(0.9 - 1 / 6.0, within(1e-9));
    List<Probabilities> sure = List.of(new Probabilities(0, 0.98, 0.02));
    assertThat(reading(WIKI, PARIS).decide(sure).probabilities().likeliest())
        .isEqualTo(Label.REFUTES);
    List<Probabilities> sureOfSecond = List.of(Probabilities.NO_EVIDENCE, sure.get(0));
    assertThat(reading(WIKI, IRON, PARIS).decide(sureOfSecond).probabilities().likeliest())
        .isEqualTo(Label.NOT_ENOUGH_INFO);
  }

  @Test
  void aNamesakeDoesNotRefuteAndAMentionAListOrPartOfTheNameIsNotRead() {
    List<Probabilities> sure = List.of(new Probabilities(0, 1, 0));
    for (Evidence other :
        List.of(
            sentence("Eiffel Tower (song)", "It is a song."),
            sentence("Eiffel Tower Race", "It ends in Rome."))) {
      NliReading reading = reading(WIKI, other);
      assertThat(reading.pairs()).hasSize(1);
      assertThat(reading.decide(sure).probabilities()).isEqualTo(Probabilities.NO_EVIDENCE);
    }
    Evidence mention = sentence("Tour", "It goes from the Eiffel Tower to Rome.");
    assertThat(reading(WIKI, mention).pairs()).isEmpty();
    Evidence list = sentence("Eiffel Tower (disambiguation)", "Eiffel Tower, a film");
    assertThat(reading(WIKI, list, sentence("Eiffel", "It is a language.")).pairs()).isEmpty();
  }

  @Test
  void aPageThatTheClaimNamesByARedirectIsReadUnderThatName() {
    var aliased =
        new Evidence("Iron Lady", 0, "It is old.", null, null, null, "Eiffel Tower", null, null);
    assertThat(reading(WIKI, aliased).pairs())
        .extracting(TextPair::first)
        .containsExactly("Eiffel Tower (Iron Lady): It is old.");
  }

  @Test
  void aJointPremiseIsOfTheSubjectsSentencesWhichMayRefute() {
    Reading reading = joint(WIKI, ROME, PARIS, WHALES, IRON, PARIS);
    Probabilities refutes = new Probabilities(0.1, 0.6, 0.3);

    assertThat(reading.pairs())
        .singleElement()
        .isEqualTo(
            new TextPair(
                "Eiffel Tower: It is in Paris. The Eiffel Tower is of iron.",
                "The Eiffel Tower is in Rome."));
    assertThat(reading.decide(List.of(refutes)))
        .isEqualTo(new Reading.Decision(refutes, List.of(PARIS, IRON, ROME, WHALES, PARIS)));
  }

  @Test
  void aJointPremiseOfOtherPagesNeverRefutesAndSupportsOnlyIfTheModelIsSure() {
    Reading reading = joint(WIKI, ROME, WHALES);

    assertThat(reading.pairs()).hasSize(1);
    assertThat(reading.decide(List.of(new Probabilities(0.01, 0.9, 0.09))).probabilities())
        .isEqualTo(Probabilities.NO_EVIDENCE);
    assertThat(reading.decide(List.of(new Probabilities(0.9, 0, 0.1))).probabilities().likeliest())
        .isEqualTo(Label.NOT_ENOUGH_INFO);
    assertThat(
            reading.decide(List.of(new Probabilities(0.98, 0, 0.02))).probabilities().likeliest())
        .isEqualTo(Label.SUPPORTS);
    assertThat(joint(WIKI).pairs()).isEmpty();
  }

  @Test
  void givenEvidenceIsNeverJoined() {
    assertThat(joint(null, PARIS, IRON).pairs()).hasSize(2);
  }

  @Test
  void debertaReadsJointlyUnlessItsStudentWasTaughtOtherwise() {
    Checkpoint deberta = Checkpoint.open(TinyCheckpoint.committed("deberta-v2"));
    Checkpoint bert = Checkpoint.open(TinyCheckpoint.committed("bert"));
    Student bySentence = new Student(deberta, 1, false);
    Settings auto = Settings.defaults();
    Settings joint = auto.with("verify.nli-reading", "joint");

    assertThat(NliManner.from(auto, deberta, null).joint()).isTrue();
    assertThat(NliManner.from(auto, deberta, bySentence).joint()).isFalse();
    assertThat(NliManner.from(auto, bert, null).joint()).isFalse();
    assertThat(NliManner.from(joint, bert, null).joint()).isTrue();
    assertThatThrownBy(() -> NliManner.from(joint, deberta, bySentence))
        .hasMessageContaining("verify.student=false");
  }

  @Test
  void logitsAreMappedByName() {
    float[] logits = {0, (float) Math.log(3), (float) Math.log(4)};
    Probabilities nli =
        LabelHead.of("m", List.of("CONTRADICTION", "neutral", "Entailment")).probabilities(logits);
    assertThat(nli.supports()).isCloseTo(0.5, within(1e-6));
    assertThat(nli.refutes()).isCloseTo(0.125, within(1e-6));
    LabelHead danish = LabelHead.of("m", List.of("Refuted", "Supported", "NotEnoughInfo"));
    assertThat(danish.isNli()).isFalse();
    assertThat(danish.probabilities(logits).likeliest()).isEqualTo(Label.NOT_ENOUGH_INFO);
  }

  private static NliReading reading(Claim.Origin origin, Evidence... sentences) {
    return new NliReading(claim(origin, sentences), Language.ENGLISH, 2);
  }

  private static Reading joint(Claim.Origin origin, Evidence... sentences) {
    return new NliManner(true, 2).of(claim(origin, sentences), Language.ENGLISH);
  }

  private static Claim claim(Claim.Origin origin, Evidence... sentences) {
    return new Claim(
        IntNode.valueOf(0),
        CLAIM,
        List.of(sentences),
        origin,
        null,
        Json.MAPPER.createObjectNode());
  }

  private static Evidence sentence(String page, String text) {
    return new Evidence(page, 0, text, null, null, null);
  }
}
