package dev.factmill.verify;

import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a trained model's answers become a verdict's probabilities. An answer list starts with the
 * answer on all sentences together; for an aggregator, one on each sentence alone follows.
 *
 * @param temperature divides the logits (Guo et al., 2017), and so never changes a label
 * @param aggregator takes the temperature's place: for SUPPORTS, REFUTES and NOT ENOUGH INFO, a
 *     logistic regression's weight for each of the {@link #features}, and then its bias
 */
public record Calibration(double temperature, @Nullable List<List<Double>> aggregator)
    implements Serializable {
  public static final Calibration NONE = new Calibration(1, null);

  private static final int FEATURES = 9;

  /** Keeps the logarithm of a label that a model rules out finite. */
  private static final double LEAST_PROBABILITY = 1e-30;

  public Calibration {
    boolean shaped =
        aggregator == null
            || (aggregator.size() == Label.values().length
                && aggregator.stream().allMatch(row -> row.size() == FEATURES + 1));
    if (!(temperature > 0) || !shaped) {
      throw new IllegalArgumentException(
          "a calibration needs a temperature above 0, and any aggregator 3 rows of 10 numbers");
    }
  }

  /** For each label, its log-probability: jointly, on the first sentence, and on its best one. */
  public static double[] features(List<Probabilities> answers) {
    List<Probabilities> alone = answers.subList(1, answers.size());
    return Stream.of(Label.values())
        .flatMap(
            label ->
                Stream.of(
                    answers.get(0).of(label),
                    alone.get(0).of(label),
                    alone.stream().mapToDouble(one -> one.of(label)).max().orElseThrow()))
        .mapToDouble(Calibration::log)
        .toArray();
  }

  public Probabilities apply(List<Probabilities> answers) {
    if (aggregator == null) {
      Probabilities joint = answers.get(0);
      return Probabilities.softmax(
          log(joint.supports()) / temperature,
          log(joint.refutes()) / temperature,
          log(joint.notEnoughInfo()) / temperature);
    }
    double[] features = features(answers);
    return Probabilities.softmax(
        logit(aggregator.get(0), features),
        logit(aggregator.get(1), features),
        logit(aggregator.get(2), features));
  }

  private static double logit(List<Double> weights, double[] features) {
    return weights.get(FEATURES)
        + IntStream.range(0, FEATURES).mapToDouble(i -> weights.get(i) * features[i]).sum();
  }

  private static double log(double probability) {
    return Math.log(Math.max(LEAST_PROBABILITY, probability));
  }
}
