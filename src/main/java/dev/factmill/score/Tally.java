package dev.factmill.score;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.claims.Label;
import dev.factmill.claims.rows.BadRow;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The sums behind {@link Scores}, which tasks keep apart and then merge. */
public final class Tally implements Serializable {
  private static final int LABELS = Label.values().length;

  /** By gold label, then by predicted label. */
  private final long[][] confusion = new long[LABELS][LABELS];

  private long claims;
  private long strictlyRight;
  private long verifiable;
  private long recalled;
  private double precisionSum;
  private boolean someGoldPoints;
  private boolean allGoldListsGroups = true;
  private boolean somePredictionPoints;

  /** The tally of a verdict row that has a {@link Gold#label(ObjectNode) gold label}. */
  public static Tally ofLabelled(ObjectNode row, int maxEvidence) throws BadRow {
    Gold gold;
    try {
      gold = Gold.read(row);
    } catch (BadRow notPointers) {
      // Nobody asked for these columns to be scored, so they may hold anything.
      gold = new Gold(Gold.label(row).orElseThrow(), null);
    }
    return of(gold, Prediction.read(row), maxEvidence);
  }

  /**
   * The tally of claims that point to no evidence, from their counts by gold and predicted label.
   */
  public static Tally ofConfusion(long[][] counts) {
    Tally tally = new Tally();
    for (int gold = 0; gold < LABELS; gold++) {
      tally.confusion[gold] = counts[gold].clone();
      tally.claims += Arrays.stream(counts[gold]).sum();
    }
    return tally;
  }

  /** One claim as the official scorer sees it. Repeated sentences each take a place. */
  @SuppressWarnings("EnumOrdinal")
  static Tally of(Gold gold, Prediction prediction, int maxEvidence) {
    List<List<Pointer>> groups = gold.groups() == null ? List.of() : gold.groups();
    List<Pointer> offered =
        prediction.evidence() == null
            ? List.of()
            : prediction.evidence().stream().limit(maxEvidence).toList();
    boolean covered = groups.stream().anyMatch(offered::containsAll);
    boolean isVerifiable = gold.label() != Label.NOT_ENOUGH_INFO;

    Tally tally = new Tally();
    tally.claims = 1;
    tally.confusion[gold.label().ordinal()][prediction.label().ordinal()] = 1;
    tally.strictlyRight = gold.label() == prediction.label() && (covered || !isVerifiable) ? 1 : 0;
    if (isVerifiable && gold.groups() != null) {
      long inGold =
          offered.stream().filter(p -> groups.stream().anyMatch(g -> g.contains(p))).count();
      tally.verifiable = 1;
      tally.precisionSum = offered.isEmpty() ? 1 : (double) inGold / offered.size();
      tally.recalled = covered || groups.isEmpty() ? 1 : 0;
    }
    tally.someGoldPoints = !groups.isEmpty();
    tally.allGoldListsGroups = gold.groups() != null;
    tally.somePredictionPoints = prediction.evidence() != null;
    return tally;
  }

  /** Adds the other to this one, and returns this. */
  public Tally merge(Tally other) {
    for (int gold = 0; gold < LABELS; gold++) {
      for (int predicted = 0; predicted < LABELS; predicted++) {
        confusion[gold][predicted] += other.confusion[gold][predicted];
      }
    }
    claims += other.claims;
    strictlyRight += other.strictlyRight;
    verifiable += other.verifiable;
    recalled += other.recalled;
    precisionSum += other.precisionSum;
    someGoldPoints |= other.someGoldPoints;
    allGoldListsGroups &= other.allGoldListsGroups;
    somePredictionPoints |= other.somePredictionPoints;
    return this;
  }

  /** Nothing if no claim was tallied. */
  public Optional<Scores> scores() {
    if (claims == 0) {
      return Optional.empty();
    }
    double accuracy = (double) labels().mapToLong(label -> count(label, label)).sum() / claims;
    double macroF1 =
        labels()
            .filter(label -> occurrences(label) > 0)
            .mapToDouble(label -> 2.0 * count(label, label) / occurrences(label))
            .average()
            .orElseThrow();
    if (!somePredictionPoints || !(someGoldPoints || allGoldListsGroups)) {
      return Optional.of(new Scores(claims, accuracy, macroF1, null, null, null, null, matrix()));
    }
    double precision = verifiable == 0 ? 1 : precisionSum / verifiable;
    double recall = verifiable == 0 ? 0 : (double) recalled / verifiable;
    double f1 = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    double fever = (double) strictlyRight / claims;
    return Optional.of(
        new Scores(claims, accuracy, macroF1, fever, precision, recall, f1, matrix()));
  }

  private Map<String, Map<String, Long>> matrix() {
    Map<String, Map<String, Long>> matrix = new LinkedHashMap<>();
    for (Label gold : Label.values()) {
      Map<String, Long> row = new LinkedHashMap<>();
      labels().forEach(predicted -> row.put(predicted.text(), count(gold, predicted)));
      matrix.put(gold.text(), row);
    }
    return matrix;
  }

  /** Times in the gold plus times predicted: 2 TP + FP + FN. */
  private long occurrences(Label label) {
    return labels().mapToLong(other -> count(label, other) + count(other, label)).sum();
  }

  @SuppressWarnings("EnumOrdinal")
  private long count(Label gold, Label predicted) {
    return confusion[gold.ordinal()][predicted.ordinal()];
  }

  private static Stream<Label> labels() {
    return Stream.of(Label.values());
  }
}
