package dev.factmill.verify;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.TextPair;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import dev.factmill.text.PageTitles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;

/**
 * For NLI models: each relevant sentence is a premise of its own, and one of them gives the
 * verdict. Such models take text on another subject for a contradiction, so they are not shown any.
 */
final class NliReading implements Reading {
  /**
   * Search results differ from a claim in many ways that refute nothing, so the odds of a
   * contradiction in one are scaled by this. Chosen on FEVER's training claims.
   */
  private static final double CONTRADICTION_DISCOUNT = 0.05;

  /** The same for all but the first that is read, which is far likelier to be the evidence. */
  private static final double LATER_CONTRADICTION_DISCOUNT = 0.01;

  private final Claim claim;
  private final boolean retrieved;
  private final boolean canRefute;
  private final List<Evidence> read;

  /**
   * Of retrieved sentences, the first {@code mostRetrieved} that can refute are read, or else that
   * are on topic.
   */
  NliReading(Claim claim, Language language, int mostRetrieved) {
    this.claim = claim;
    retrieved = claim.origin() != null;
    Relevance relevance = new Relevance(claim.text(), language);
    if (retrieved) {
      List<Evidence> onTopic = claim.evidence().stream().filter(relevance::isOnTopic).toList();
      List<Evidence> onSubject = onTopic.stream().filter(relevance::canRefute).toList();
      canRefute = !onSubject.isEmpty();
      read = (canRefute ? onSubject : onTopic).stream().limit(mostRetrieved).toList();
    } else {
      canRefute = true;
      read = claim.evidence().stream().filter(relevance::sharesAWord).toList();
    }
  }

  @Override
  public List<TextPair> pairs() {
    String hypothesis = FeverText.plain(claim.text());
    return read.stream().map(sentence -> new TextPair(premise(sentence), hypothesis)).toList();
  }

  /** Search results come best first, so they are read in turn until one decides. */
  @Override
  public int wanted(List<Probabilities> answers, int left) {
    if (!retrieved) {
      return left;
    }
    return firstDecisive(weighed(answers)).isPresent() ? 0 : Math.min(1, left);
  }

  @Override
  public Decision decide(List<Probabilities> answers) {
    List<Probabilities> weighed = retrieved ? weighed(answers) : answers;
    int deciding = retrieved ? firstDecisive(weighed).orElse(0) : mostDecisive(weighed);
    List<Evidence> bestFirst = new ArrayList<>(claim.evidence());
    bestFirst.remove(read.get(deciding));
    bestFirst.add(0, read.get(deciding));
    return new Decision(weighed.get(deciding), bestFirst);
  }

  private static OptionalInt firstDecisive(List<Probabilities> answers) {
    return IntStream.range(0, answers.size())
        .filter(i -> answers.get(i).likeliest() != Label.NOT_ENOUGH_INFO)
        .findFirst();
  }

  private static int mostDecisive(List<Probabilities> answers) {
    return IntStream.range(0, answers.size())
        .boxed()
        .max(Comparator.comparingDouble(i -> decisiveness(answers.get(i))))
        .orElseThrow();
  }

  /** Support outranks refutation: that she won one prize is not refuted by her winning another. */
  private static double decisiveness(Probabilities answer) {
    Label label = answer.likeliest();
    return switch (label) {
      case SUPPORTS -> 2 + answer.supports();
      case REFUTES -> 1 + answer.refutes();
      case NOT_ENOUGH_INFO -> 0;
    };
  }

  private List<Probabilities> weighed(List<Probabilities> answers) {
    return IntStream.range(0, answers.size()).mapToObj(i -> discounted(answers.get(i), i)).toList();
  }

  private Probabilities discounted(Probabilities answer, int place) {
    double discount = place == 0 ? CONTRADICTION_DISCOUNT : LATER_CONTRADICTION_DISCOUNT;
    double refutes = canRefute ? withOddsScaled(answer.refutes(), discount) : 0;
    return new Probabilities(
        answer.supports(), refutes, answer.notEnoughInfo() + answer.refutes() - refutes);
  }

  static double withOddsScaled(double probability, double factor) {
    double scaled = factor * probability;
    return scaled / (scaled + 1 - probability);
  }

  /** A sentence that says "he" or "it" needs its page's title, and the claim's word for that. */
  static String premise(Evidence sentence) {
    String text = FeverText.plain(sentence.text());
    String title = sentence.page() == null ? "" : PageTitles.unqualified(sentence.page());
    if (sentence.alias() != null && !Strings.CI.contains(text, sentence.alias())) {
      return "%s (%s): %s".formatted(sentence.alias(), title, text);
    }
    return Strings.CI.contains(text, title) ? text : title + ": " + text;
  }
}
