package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import dev.factmill.engine.Weight;
import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What does not depend on the engine: base models, heads, and what is refused. */
class PairTrainerTest {
  private static final Head FRESH = Head.fresh(List.of("x", "y"));

  private final TinyTraining run = new TinyTraining("bert");
  private final PairTrainer.Options options = run.options(EngineName.TORCH, 1024, 0.1, false);

  @TempDir Path base;
  @TempDir Path out;
  private List<Weight> weights;

  @BeforeEach
  void writeClassifier() {
    TinyCheckpoint.write(base, List.of("a", "b", "c"));
    weights = new ArrayList<>(Checkpoint.open(base).graph().weights());
  }

  private PairTrainer open(Head head, PairTrainer.Options how) {
    return PairTrainer.open(BaseModel.open(base), head, how, Workers.alone());
  }

  private float[] saved(PairTrainer trainer, String name) throws IOException {
    trainer.save(out);
    return numbers(out, name);
  }

  private static float[] numbers(Path folder, String name) {
    Checkpoint checkpoint = Checkpoint.open(folder);
    Weight weight =
        checkpoint.graph().weights().stream()
            .filter(w -> w.name().endsWith(name))
            .findFirst()
            .orElseThrow();
    return TinyTraining.numbers(checkpoint.weights(), weight);
  }

  @ParameterizedTest
  @CsvSource({"bert., classifier.*", "'', classifier.*", "bert., classifier.*|.*pooler.*"})
  void startsFromAnEncoderWithOrWithoutRootAndPooler(String root, String absent)
      throws IOException {
    String sample = "layer.1.output.dense.weight";
    float[] expected = numbers(base, sample);
    weights.removeIf(weight -> weight.name().matches(absent));
    weights.add(new Weight("cls.predictions.bias", List.of(150L)));
    weights.replaceAll(weight -> new Weight(weight.name().replace("bert.", root), weight.shape()));
    TinyCheckpoint.writeWeights(base, weights);

    assertThat(BaseModel.open(base).labels()).isEmpty();
    try (PairTrainer trainer = open(FRESH, options)) {
      assertThat(saved(trainer, sample)).containsExactly(expected);
      assertThat(Checkpoint.open(out).labels()).isEqualTo(FRESH.labels());
    }
    assertThatThrownBy(() -> open(Head.kept(FRESH.labels()), options))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no classifier head");
  }

  @Test
  void namesATensorThatABaseModelLacksOrHasTooMany() throws IOException {
    weights.add(new Weight("bert.adapter.weight", List.of(2L)));
    TinyCheckpoint.writeWeights(base, weights);
    assertThatThrownBy(() -> BaseModel.open(base)).hasMessageContaining("bert.adapter.weight");
    weights.remove(0);
    TinyCheckpoint.writeWeights(base, weights);
    assertThatThrownBy(() -> BaseModel.open(base))
        .hasMessageContaining("word_embeddings.weight is missing");
  }

  @Test
  void aFreshHeadDependsOnTheSeedAndKeepsThePooler() throws IOException {
    List<float[]> heads = new ArrayList<>();
    for (long seed : new long[] {1, 1, 2}) {
      try (var trainer =
          open(FRESH, new PairTrainer.Options(options.run(), seed, 0, 0, 0, 1, false))) {
        heads.add(saved(trainer, "classifier.weight"));
      }
    }
    assertThat(heads.get(0)).hasSize(2 * 16).isEqualTo(heads.get(1)).isNotEqualTo(heads.get(2));
    assertThat(numbers(out, "classifier.bias")).containsOnly(0);
    assertThat(numbers(out, "pooler.dense.weight")).isEqualTo(numbers(base, "pooler.dense.weight"));
  }

  @Test
  void aKeptHeadNeedsAsManyLabels() {
    assertThat(BaseModel.open(base).labels()).containsExactly("a", "b", "c");
    assertThatThrownBy(() -> open(Head.kept(FRESH.labels()), options))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("[a, b, c], cannot be kept for [x, y]");
  }

  @Test
  void frozenWordsStayAsTheyAreAndTheirStateFitsNoOtherRun() throws IOException {
    Head head = Head.kept(TinyTraining.LABELS);
    Path state = out.resolve("state");
    try (PairTrainer trainer = open(head, run.options(EngineName.TORCH, 1024, 0.1, true))) {
      run.train(trainer, run.batch(), 2);
      String words = "word_embeddings.weight";
      String positions = "position_embeddings.weight";
      assertThat(saved(trainer, words)).isEqualTo(numbers(base, words));
      assertThat(numbers(out, positions)).isNotEqualTo(numbers(base, positions));
      trainer.saveState(state);
    }
    try (PairTrainer trainer = open(head, options)) {
      assertThatThrownBy(() -> trainer.restoreState(state))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("not the training state");
    }
  }

  @Test
  void dropoutFollowsTheStepAndTheKey() throws IOException {
    try (PairTrainer trainer = open(FRESH, options)) {
      Set<Double> losses = new LinkedHashSet<>();
      Path state = out.resolve("state");
      trainer.saveState(state);
      for (long key : new long[] {0, 1, 0}) {
        trainer.restoreState(state);
        for (int step = 0; step < 2; step++) {
          trainer.accumulate(List.of(new LabelledPair(run.pairs().get(0), 0, 1, key)), 1);
          losses.add(trainer.step(0).loss());
        }
      }
      assertThat(losses).as("two keys in two steps").hasSize(4);
    }
  }

  @Test
  void saysWhenTrainingDiverges() {
    try (PairTrainer trainer = open(Head.kept(TinyTraining.LABELS), options)) {
      trainer.accumulate(run.batch(), run.weight());
      trainer.step(1e30);
      trainer.accumulate(run.batch(), run.weight());
      assertThatThrownBy(() -> trainer.step(1e30))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("diverged: in step 2");
    }
  }

  @Test
  void refusesUseAfterClosing() {
    PairTrainer trainer = open(FRESH, options);
    trainer.close();
    trainer.close();
    assertThatThrownBy(() -> trainer.step(0)).isInstanceOf(IllegalStateException.class);
  }
}
