package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.engine.Backprop;
import dev.factmill.engine.Device;
import dev.factmill.engine.Example;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.torch.AdamW;
import dev.factmill.engine.torch.TorchEngine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Batches side by side, against one after another. DeBERTa's layers share weights. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LanesTest {
  private static final Checkpoint MODEL = Checkpoint.open(TinyCheckpoint.committed("deberta-v2"));

  /** The longest first, so that later ones would overtake it. */
  private static final List<List<Example>> BATCHES =
      IntStream.of(60, 31, 17, 9, 4, 2, 1).mapToObj(LanesTest::batch).toList();

  @Test
  void gradientsAreThoseOfOneCoreToTheBit() {
    assertThat(gradients(MODEL, 4, BATCHES))
        .containsExactlyElementsOf(gradients(MODEL, 1, BATCHES));
  }

  @Test
  void aBatchThatFailsDoesNotHoldUpThoseBehindIt() {
    List<List<Example>> batches = new ArrayList<>(BATCHES);
    batches.add(1, List.of(example(new long[] {MODEL.config().vocabulary()})));

    assertThatThrownBy(() -> gradients(MODEL, 4, batches)).hasMessageContaining("out of range");
  }

  @Test
  void logitsComeBackInTheirOrder() {
    List<float[]> expected = logits(1);
    List<float[]> actual = logits(3);

    assertThat(actual).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      assertThat(actual.get(i)).containsExactly(expected.get(i), Offset.offset(1e-5f));
    }
  }

  @Test
  void batchesThatRunTogetherAreOfOneSize() {
    assertThat(new Batches(10, 2).of(List.of(9, 2, 8, 3, 4, 5, 6), length -> length))
        .containsExactly(List.of(2, 3, 6), List.of(4, 5), List.of(9), List.of(8));
  }

  @Test
  void inTrainingMoreCoresShareTheTokensOfAPass() {
    assertThat(IntStream.of(1, 2, 8, 64).map(lanes -> Batches.sharing(2048, lanes).maxTokens()))
        .containsExactly(2048, 1024, 256, 256);
    assertThat(Batches.sharing(100, 4).maxTokens()).isEqualTo(100);
  }

  @Test
  void longRowsAndJoinedOnesRunFewerAtOnce() {
    Batches batches = Batches.sharing(2048, 8);

    assertThat(batches.atOnce(Collections.nCopies(16, 300))).isEqualTo(8);
    assertThat(batches.atOnce(Collections.nCopies(16, 650))).isEqualTo(4);
    assertThat(batches.atOnce(List.of(10, 4096, 10))).isEqualTo(1);
  }

  @Test
  void theMemoryAskedForCoversEachCoresLeastBatchAndTheLongestRow() {
    BaseModel base = BaseModel.open(MODEL.folder());
    long token = base.activationBytes(1, 1, 1, Precision.BF16);

    assertThat(base.activationBytes(256, 8, 128, Precision.BF16)).isEqualTo(2048 * token);
    assertThat(base.activationBytes(2048, 2, 4096, Precision.FP32)).isEqualTo(2 * 4096 * token);
  }

  private static List<float[]> logits(int threads) {
    var options =
        new PairClassifier.Options(EngineName.TORCH, Device.CPU, Precision.FP32, 64, 100, threads);
    try (PairClassifier model = PairClassifier.load(MODEL, options)) {
      return model.logits(PairClassifierTest.pairs(20));
    }
  }

  static List<float[]> gradients(Checkpoint model, int threads, List<List<Example>> batches) {
    Graph graph = Bert.classifier(model.config(), 0.1);
    var options = new AdamW.Options(0, 1, Device.CPU, 1);
    try (AdamW parameters = new AdamW(graph.weights(), Set.of(), model.weights(), options);
        Backprop backprop =
            new TorchEngine(Precision.FP32, threads, Device.CPU).differentiate(graph, parameters)) {
      backprop.accumulateAll(batches, threads);
      return graph.weights().stream()
          .map(weight -> TinyTraining.numbers(parameters.gradients(), weight))
          .toList();
    }
  }

  private static List<Example> batch(int length) {
    return List.of(example(new Random(length).longs(length, 0, 20).toArray()));
  }

  private static Example example(long[] ids) {
    return new Example(new Sequence(Map.of(Bert.TOKENS, ids)), new float[] {1, 0, 0}, ids.length);
  }
}
