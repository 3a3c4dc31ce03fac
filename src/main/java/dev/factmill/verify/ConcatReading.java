package dev.factmill.verify;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.TextPair;
import dev.factmill.text.FeverText;
import java.util.List;
import java.util.stream.Collectors;

/**
 * BERT-concat (Pratapa et al., 2020), for models that were trained on claims: the claim, then all
 * sentences, each after its page's title.
 */
record ConcatReading(Claim claim) implements Reading {
  @Override
  public List<TextPair> pairs() {
    String evidence =
        claim.evidence().stream().map(ConcatReading::titled).collect(Collectors.joining(" "));
    return evidence.isEmpty()
        ? List.of()
        : List.of(new TextPair(FeverText.plain(claim.text()), evidence));
  }

  @Override
  public Decision decide(List<Probabilities> answers) {
    return new Decision(answers.get(0), claim.evidence());
  }

  private static String titled(Evidence sentence) {
    String text = FeverText.plain(sentence.text());
    return sentence.page() == null ? text : FeverText.title(sentence.page()) + " " + text;
  }
}
