package dev.factmill.model;

import dev.factmill.engine.Program;
import dev.factmill.engine.Sequence;
import java.util.List;

/** How inputs are put to a model's program. Nodes bear on each other, so each set runs alone. */
record Questions(PairTokenizer tokenizer, Architecture architecture, Batches batches) {
  /** For each input its logits, and from a graph verifier then a score for each node. */
  List<float[]> ask(Program program, List<? extends Input> inputs) {
    return isJoint()
        ? program.runAll(inputs.stream().map(this::encode).toList()).stream()
            .map(Mixture::answer)
            .toList()
        : batches.run(program, inputs.stream().map(in -> encode(in).get(0)).toList());
  }

  boolean isJoint() {
    return architecture != Architecture.CONCAT;
  }

  List<Sequence> encode(Input input) {
    List<Sequence> sequences = tokenizer.encode(input);
    int wanted = architecture == Architecture.CHOICE ? Architecture.CHOICES : 1;
    if (!architecture.isGraph() && sequences.size() != wanted) {
      throw new IllegalArgumentException(
          "%s reads %d sequences, not %d".formatted(architecture, wanted, sequences.size()));
    }
    return sequences;
  }
}
