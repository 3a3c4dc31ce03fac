package dev.factmill.verify;

import dev.factmill.base.InputException;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a checkpoint's logits mean. Their order differs by source, so they are mapped by name.
 *
 * @param isNli whether the model was trained on premises and hypotheses, not claims and evidence
 */
public record LabelHead(List<Label> byLogit, boolean isNli) implements Serializable {
  public static LabelHead of(String model, List<String> names) {
    List<Label> labels = names.stream().map(LabelHead::label).flatMap(Optional::stream).toList();
    if (labels.size() < 2 || labels.stream().distinct().count() < names.size()) {
      throw new InputException(
          ("model \"%s\" has the labels %s; a verifier's id2label names entailment, contradiction"
                  + " and neutral, or SUPPORTS, REFUTES and NOT ENOUGH INFO")
              .formatted(model, names));
    }
    return new LabelHead(labels, namesNli(names));
  }

  public static boolean namesNli(List<String> names) {
    return names.stream().anyMatch("entailment"::equalsIgnoreCase);
  }

  /** The softmax of the logits. */
  public Probabilities probabilities(float[] logits) {
    return Probabilities.softmax(
        logit(Label.SUPPORTS, logits),
        logit(Label.REFUTES, logits),
        logit(Label.NOT_ENOUGH_INFO, logits));
  }

  private double logit(Label label, float[] logits) {
    int index = byLogit.indexOf(label);
    return index < 0 ? Double.NEGATIVE_INFINITY : logits[index];
  }

  private static Optional<Label> label(String name) {
    return name.toLowerCase(Locale.ROOT).matches("no[tn].entailment")
        ? Optional.of(Label.NOT_ENOUGH_INFO)
        : Label.parse(name);
  }
}
