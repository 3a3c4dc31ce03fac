package dev.factmill.verify;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.TextPair;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;

/**
 * For NLI models that can read a long premise: the best retrieved sentences are one premise. Those
 * on the claim's subject are read alone. Failing any, the others may still support it.
 */
final class JointNliReading implements Reading {
  /** Scales the odds of support from other pages, where a namesake may pass for the subject. */
  private static final double OFF_SUBJECT_DISCOUNT = 0.05;

  private final Claim claim;
  private final boolean onSubject;
  private final List<Evidence> read;

  JointNliReading(Claim claim, Language language, int mostSentences) {
    this.claim = claim;
    Relevance relevance = new Relevance(claim.text(), language);
    List<Evidence> canRefute =
        claim.evidence().stream()
            .filter(relevance::isOnTopic)
            .filter(relevance::canRefute)
            .toList();
    onSubject = !canRefute.isEmpty();
    read = (onSubject ? canRefute : claim.evidence()).stream().limit(mostSentences).toList();
  }

  @Override
  public List<TextPair> pairs() {
    String premise = read.stream().map(NliReading::premise).collect(Collectors.joining(" "));
    return read.isEmpty()
        ? List.of()
        : List.of(new TextPair(premise, FeverText.plain(claim.text())));
  }

  @Override
  public Decision decide(List<Probabilities> answers) {
    Probabilities answer = answers.get(0);
    if (!onSubject) {
      double supports = NliReading.withOddsScaled(answer.supports(), OFF_SUBJECT_DISCOUNT);
      answer =
          supports > 0.5 ? new Probabilities(supports, 0, 1 - supports) : Probabilities.NO_EVIDENCE;
    }
    return new Decision(answer, ListUtils.union(read, ListUtils.subtract(claim.evidence(), read)));
  }
}
