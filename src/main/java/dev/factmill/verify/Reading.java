package dev.factmill.verify;

import dev.factmill.claims.Evidence;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.Input;
import java.util.List;

/** How one claim is put to a model, and how the model's answers become a verdict. */
interface Reading {
  /** The verdict's probabilities, and the evidence with the deciding sentence first. */
  record Decision(Probabilities probabilities, List<Evidence> bestFirst) {}

  /** The model's inputs; none where there is no evidence worth reading. */
  List<? extends Input> pairs();

  /** How many of the next pairs the model is to answer, after these answers to the first ones. */
  default int wanted(List<Probabilities> answers, int left) {
    return left;
  }

  /** Decides from the answers that were wanted, of which there is at least one. */
  Decision decide(List<Probabilities> answers);
}
