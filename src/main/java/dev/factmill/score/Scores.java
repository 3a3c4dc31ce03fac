package dev.factmill.score;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Metrics from 0 to 1. Those of the evidence are absent unless both sides point to sentences.
 *
 * @param macroF1 the mean F1 of the labels that occur in the gold or the predictions
 * @param confusion counts by gold label, then by predicted label
 */
public record Scores(
    long claims,
    double accuracy,
    double macroF1,
    @Nullable Double feverScore,
    @Nullable Double evidencePrecision,
    @Nullable Double evidenceRecall,
    @Nullable Double evidenceF1,
    Map<String, Map<String, Long>> confusion) {

  /** A metric under its name for people. */
  public record Metric(String name, double value) {}

  /** The metrics that are present. */
  public List<Metric> metrics() {
    List<Metric> metrics = new ArrayList<>();
    add(metrics, "Label accuracy", accuracy);
    add(metrics, "Macro F1", macroF1);
    add(metrics, "FEVER score", feverScore);
    add(metrics, "Evidence precision", evidencePrecision);
    add(metrics, "Evidence recall", evidenceRecall);
    add(metrics, "Evidence F1", evidenceF1);
    return metrics;
  }

  private static void add(List<Metric> metrics, String name, @Nullable Double value) {
    if (value != null) {
      metrics.add(new Metric(name, value));
    }
  }
}
