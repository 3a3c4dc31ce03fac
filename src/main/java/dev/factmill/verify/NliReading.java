package dev.factmill.verify;

import dev.factmill.claims.*;
import dev.factmill.model.TextPair;
import dev.factmill.text.*;
import java.util.List;

record NliReading(Claim claim, Language language) implements Reading {
  @Override
  public List<TextPair> pairs() {
    return new ConcatReading(claim, ConcatInput.UNSTATED).pairs().stream().map(p -> new TextPair(p.second(), p.first())).toList();
  }

  @Override
  public Decision decide(List<Probabilities> answers) {
    return new Decision(answers.get(0), claim.evidence());
  }
}
