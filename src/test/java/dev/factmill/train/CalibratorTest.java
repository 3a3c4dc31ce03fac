package dev.factmill.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.factmill.base.Sparks;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import dev.factmill.train.Calibrator.Answered;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibratorTest {
  private static final Probabilities UNSURE = new Probabilities(0.3, 0.3, 0.4);

  private final Random random = new Random(1);

  @Test
  void anOverconfidentModelIsCooledToItsAccuracyAndGetsNoAggregator() {
    // Right 80% of the time: 70% by design, and a third of the rest by chance.
    Calibrator.Fit fit =
        fit(1500, label -> List.of(sureOf(random.nextDouble() < 0.7 ? label : anyLabel()), UNSURE))
            .orElseThrow();
    assertThat(fit.calibration().aggregator()).isNull();
    assertThat(fit.calibration().apply(List.of(sureOf(Label.REFUTES))).refutes())
        .isCloseTo(0.8, within(0.03));
    assertThat(fit.scaledLoss()).isLessThan(fit.loss());
  }

  @Test
  void sentencesAreAggregatedWhereOneAloneKnowsBetter() {
    Function<Label, List<Probabilities>> answers =
        label -> List.of(sureOf(anyLabel()), UNSURE, sureOf(label));
    Calibrator.Fit fit = fit(200, answers).orElseThrow();
    for (Label label : Label.values()) {
      assertThat(fit.calibration().apply(answers.apply(label)).of(label)).isGreaterThan(0.8);
    }
  }

  @Test
  void aCommonLabelThatTrainingEvenedOutEarnsNoAggregator() {
    // Unweighted, always answering SUPPORTS would beat this model by far.
    List<Answered> rows = new ArrayList<>();
    for (int key = 0; key < 600; key++) {
      Label label = random.nextDouble() < 0.7 ? Label.SUPPORTS : anyLabel();
      Probabilities answer = sureOf(random.nextDouble() < 0.3 ? label : anyLabel());
      rows.add(new Answered(key, label, label == Label.SUPPORTS ? 1 : 8, List.of(answer, UNSURE)));
    }
    Calibrator.Fit fit = Calibrator.fit(Sparks.context().parallelize(rows)).orElseThrow();
    assertThat(fit.calibration().aggregator()).isNull();
  }

  @Test
  void tooFewRowsFitNothing() {
    assertThat(fit(Calibrator.MIN_ROWS - 1, label -> List.of(UNSURE, UNSURE))).isEmpty();
  }

  private Optional<Calibrator.Fit> fit(int rows, Function<Label, List<Probabilities>> answers) {
    List<Answered> answered =
        IntStream.range(0, rows)
            .mapToObj(
                key -> {
                  Label label = anyLabel();
                  return new Answered(key, label, 1, answers.apply(label));
                })
            .toList();
    return Calibrator.fit(Sparks.context().parallelize(answered));
  }

  private Label anyLabel() {
    return List.of(Label.values()).get(random.nextInt(3));
  }

  private static Probabilities sureOf(Label label) {
    return Probabilities.softmax(
        label == Label.SUPPORTS ? 8 : 0,
        label == Label.REFUTES ? 8 : 0,
        label == Label.NOT_ENOUGH_INFO ? 8 : 0);
  }
}
