package dev.factmill.verify;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.Input;
import dev.factmill.verify.Reading.Decision;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One claim before a model: what it is asked, and what the tiers have answered so far. */
final class Hearing {
  private final Claim claim;
  private final Reading reading;
  private final LabelHead head;
  private final List<Input> pairs;
  private final Map<String, float[]> said = new LinkedHashMap<>();

  /** The last tier's, for as many of the first pairs as it was asked. */
  private final List<float[]> logits = new ArrayList<>();

  private boolean byStudent;

  Hearing(Claim claim, Reading reading, LabelHead head) {
    this.claim = claim;
    this.reading = reading;
    this.head = head;
    pairs = List.copyOf(reading.pairs());
  }

  Claim claim() {
    return claim;
  }

  boolean hasPairs() {
    return !pairs.isEmpty();
  }

  /** Those that {@link #logits} are for. */
  List<Input> answered() {
    return List.copyOf(pairs.subList(0, logits.size()));
  }

  List<float[]> logits() {
    return List.copyOf(logits);
  }

  /** Every answer, by key. */
  Map<String, float[]> said() {
    return said;
  }

  boolean isDecidedByStudent() {
    return byStudent;
  }

  /** Each tier starts from the first pair. */
  void openBefore(Tier tier) {
    byStudent = tier.isStudent();
    logits.clear();
  }

  /** What to ask next; nothing once the reading has heard enough. */
  List<Input> questions() {
    int next = logits.size();
    return pairs.subList(next, next + reading.wanted(probabilities(), pairs.size() - next));
  }

  void hear(String key, float[] answer) {
    said.put(key, answer);
    logits.add(answer);
  }

  Decision decision() {
    if (pairs.isEmpty()) {
      // The evidence may come from another model's verdict.
      return new Decision(
          Probabilities.NO_EVIDENCE,
          claim.evidence().stream().map(sentence -> sentence.withWeight(null)).toList());
    }
    Decision decision = reading.decide(probabilities());
    return new Decision(
        decision.probabilities(),
        SentenceWeights.of(decision.bestFirst(), logits.get(0), head.byLogit().size()));
  }

  /**
   * Whether the label stands if any one label's logit is moved by {@code margin} in all answers.
   * The reading is asked, as its thresholds are not where the model's own probabilities tie.
   */
  boolean standsWithin(double margin) {
    if (margin == 0) {
      return true;
    }
    Label label = labelIfMoved(0, 0);
    for (int logit = 0; logit < head.byLogit().size(); logit++) {
      if (labelIfMoved(logit, margin) != label || labelIfMoved(logit, -margin) != label) {
        return false;
      }
    }
    return true;
  }

  private List<Probabilities> probabilities() {
    return logits.stream().map(head::probabilities).toList();
  }

  private Label labelIfMoved(int logit, double by) {
    List<Probabilities> moved =
        logits.stream()
            .map(
                answer -> {
                  float[] copy = answer.clone();
                  copy[logit] += (float) by;
                  return head.probabilities(copy);
                })
            .toList();
    return reading.decide(moved).probabilities().likeliest();
  }
}
