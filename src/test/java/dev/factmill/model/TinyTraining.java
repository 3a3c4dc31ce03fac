package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.factmill.base.Json;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import dev.factmill.engine.torch.FlatWeights;
import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** A short run of PyTorch on a tiny checkpoint; see src/test/python/reference_training.py. */
public final class TinyTraining {
  static final List<String> LABELS = List.of("no", "yes", "unknown");

  record Step(double rate, double loss, double gradientNorm) {}

  private record Row(TextPair pair, int label, double weight, long key) {}

  private record Run(
      double labelSmoothing,
      double weightDecay,
      double maxGradientNorm,
      List<Row> batch,
      List<Step> steps) {}

  private final Path folder;
  private final Run run;

  public TinyTraining(String modelType) {
    folder = TinyCheckpoint.committed(modelType);
    try {
      run = Json.MAPPER.readValue(folder.resolve("training.json").toFile(), Run.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<LabelledPair> batch() {
    return run.batch.stream().map(r -> new LabelledPair(r.pair, r.label, r.weight, r.key)).toList();
  }

  List<TextPair> pairs() {
    return run.batch.stream().map(Row::pair).toList();
  }

  double weight() {
    return run.batch.stream().mapToDouble(Row::weight).sum();
  }

  List<Step> steps() {
    return run.steps;
  }

  /** PyTorch's settings, in fp32, with micro-batches of the given size. */
  PairTrainer.Options options(EngineName engine, int batchTokens, double dropout, boolean freeze) {
    var how = new PairClassifier.Options(engine, Device.CPU, Precision.FP32, 64, batchTokens, 1);
    return new PairTrainer.Options(
        how, 7, dropout, run.labelSmoothing, run.weightDecay, run.maxGradientNorm, freeze);
  }

  PairTrainer open(PairTrainer.Options options, Workers workers) {
    return PairTrainer.open(BaseModel.open(folder), Head.kept(LABELS), options, workers);
  }

  /** Takes the run's steps from the trainer's own up to {@code until}, on a part of the batch. */
  List<PairTrainer.Step> train(PairTrainer trainer, List<LabelledPair> part, int until) {
    List<PairTrainer.Step> taken = new ArrayList<>();
    for (Step step : run.steps.subList((int) trainer.steps(), until)) {
      trainer.accumulate(part, weight());
      taken.add(trainer.step(step.rate));
    }
    return taken;
  }

  /** Each tensor's error is at most {@code share} of its largest number. */
  public void assertGradientsWithin(float share, Engine engine) {
    assertGradientsWithin(share, engine, /* freeze= */ false);
  }

  void assertGradientsWithin(float share, Engine engine, boolean freeze) {
    Safetensors expected = new Safetensors(folder.resolve("gradients.safetensors"));
    PairTrainer.Options options = options(EngineName.TORCH, 1024, 0, freeze);
    try (PairTrainer trainer =
        new PairTrainer(
            BaseModel.open(folder), Head.kept(LABELS), options, Workers.alone(), engine)) {
      trainer.accumulate(batch(), weight());
      FlatWeights gradients = trainer.gradients();
      assertThat(gradients.weights()).hasSize(expected.names().size() - (freeze ? 1 : 0));
      for (Weight weight : gradients.weights()) {
        float[] wanted = numbers(expected, weight);
        float largest = isIdle(weight) ? 0.1f : 0;
        for (float number : wanted) {
          largest = Math.max(largest, Math.abs(number));
        }
        assertThat(numbers(gradients, weight))
            .as(weight.name())
            .containsExactly(wanted, within(share * largest));
      }
    }
  }

  Path trainedWeights() {
    return folder.resolve("trained.safetensors");
  }

  void assertSameWeights(Path actual, Path expected, float bound) {
    Safetensors got = new Safetensors(actual);
    Safetensors wanted = new Safetensors(expected);
    assertThat(got.names()).containsExactlyInAnyOrderElementsOf(wanted.names());
    for (Weight weight : Checkpoint.open(folder).graph().weights()) {
      if (!isIdle(weight)) {
        assertThat(numbers(got, weight))
            .as(weight.name())
            .containsExactly(numbers(wanted, weight), within(bound));
      }
    }
  }

  /** Softmax cancels a key's bias, so its gradient is rounding noise, which Adam magnifies. */
  private static boolean isIdle(Weight weight) {
    return weight.name().endsWith(".key.bias");
  }

  /** All of a checkpoint's, end to end. */
  public static float[] weights(Path checkpoint) {
    Checkpoint model = Checkpoint.open(checkpoint);
    return model.graph().weights().stream()
        .map(weight -> numbers(model.weights(), weight))
        .reduce(new float[0], ArrayUtils::addAll);
  }

  static float[] numbers(WeightSource source, Weight weight) {
    float[] numbers = new float[(int) weight.size()];
    source.read(weight).bytes().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(numbers);
    return numbers;
  }
}
