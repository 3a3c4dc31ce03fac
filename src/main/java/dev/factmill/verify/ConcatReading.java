package dev.factmill.verify;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.TextPair;
import java.util.List;

/** BERT-concat, for models that were trained on claims: all sentences in one input. */
record ConcatReading(Claim claim, ConcatInput input) implements Reading {
  @Override
  public List<TextPair> pairs() {
    return claim.evidence().isEmpty()
        ? List.of()
        : List.of(input.pair(claim.text(), claim.evidence()));
  }

  @Override
  public Decision decide(List<Probabilities> answers) {
    return new Decision(answers.get(0), claim.evidence());
  }
}
