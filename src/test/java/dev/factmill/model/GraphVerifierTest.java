package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.factmill.engine.Backprop;
import dev.factmill.engine.Device;
import dev.factmill.engine.Example;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.Weight;
import dev.factmill.engine.torch.AdamW;
import dev.factmill.engine.torch.Workers;
import dev.factmill.model.Nodes.Sentence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.bytedeco.javacpp.FloatPointer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole models that read nodes, with random weights. */
class GraphVerifierTest {
  private static final List<String> LABELS = List.of("a", "b", "c");
  private static final Sentence CAFE = new Sentence("Emile", "the cafe was built in 1858");
  private static final Sentence TALL = new Sentence("", "tall");
  private static final Sentence LIGHT = new Sentence("Paul", "a lighthouse");

  @TempDir Path folder;

  /** A checkpoint in which every weight, the graph's too, is large enough to matter. */
  private Checkpoint random(String modelType, Architecture architecture) throws IOException {
    Head head = new Head(LABELS, true, architecture);
    BaseModel base = BaseModel.open(TinyCheckpoint.committed(modelType));
    var options = new TinyTraining("bert").options(EngineName.TORCH, 1024, 0, false);
    try (PairTrainer trainer = PairTrainer.open(base, head, options, Workers.alone())) {
      trainer.save(folder);
    }
    TinyCheckpoint.writeWeights(folder, Checkpoint.open(folder).graph().weights());
    return Checkpoint.open(folder);
  }

  private static Nodes nodes(Sentence... sentences) {
    return new Nodes("paul was tall", List.of(sentences), false);
  }

  private static List<float[]> ask(
      Checkpoint model, EngineName engine, Precision precision, Nodes... claims) {
    var options = new PairClassifier.Options(engine, Device.CPU, precision, 64, 1024, 1);
    try (PairClassifier classifier = PairClassifier.load(model, options)) {
      return classifier.logits(List.of(claims));
    }
  }

  /** SameDiff adds filler rows and libtorch does not. Neither makes padding nodes. */
  @ParameterizedTest
  @CsvSource({"bert, KGAT", "deberta-v2, XH"})
  void neitherOrderNorPaddingNorOtherClaimsChangeAnAnswer(String type, Architecture architecture)
      throws IOException {
    Checkpoint model = random(type, architecture);
    float[] two = ask(model, EngineName.TORCH, Precision.FP32, nodes(CAFE, TALL)).get(0);
    assertThat(two).hasSize(3 + 2);
    for (EngineName engine : EngineName.values()) {
      Nodes[] claims = {
        nodes(CAFE, TALL, LIGHT), nodes(CAFE, TALL), nodes(LIGHT, CAFE, TALL), nodes()
      };
      List<float[]> got = ask(model, engine, Precision.FP32, claims);
      assertThat(got.get(1)).containsExactly(two, within(1e-4f));
      assertThat(shares(got.get(1))).containsExactly(shares(two), within(1e-5));
      assertThat(shares(got.get(2))).containsExactly(shares(got.get(0)), within(1e-5));
      assertThat(got.get(2)[3]).as("the moved node").isCloseTo(got.get(0)[5], within(1e-4f));
      assertThat(Math.abs(got.get(0)[0] - two[0])).as("a third node counts").isGreaterThan(1e-4f);
      assertThat(got.get(3)).as("the claim alone").hasSize(3 + 1);
    }
    float[] rounded = ask(model, EngineName.TORCH, Precision.BF16, nodes(CAFE, TALL)).get(0);
    assertThat(shares(rounded)).containsExactly(shares(two), within(0.05));
  }

  private static double[] shares(float[] answer) {
    return IntStream.range(0, LABELS.size()).mapToDouble(i -> Math.exp(answer[i])).toArray();
  }

  @ParameterizedTest
  @CsvSource({"bert, false", "roberta, false", "bert, true"})
  void aNodeIsItsHubAndTwoTextsWithTheirSeparators(String type, boolean evidenceFirst)
      throws IOException {
    Checkpoint model = random(type, Architecture.KGAT);
    List<Sentence> sentences = List.of(new Sentence("a", "a"), new Sentence("", "a ".repeat(99)));
    try (var tokenizer =
        new PairTokenizer(folder.resolve(Checkpoint.TOKENIZER), model.config(), 12)) {
      List<Sequence> nodes = tokenizer.encode(new Nodes("a", sentences, evidenceFirst));
      long[] tokens = nodes.get(0).input(Bert.TOKENS);
      long separator = tokens[tokens.length - 1];
      assertThat(Arrays.stream(tokens).filter(id -> id == separator))
          .hasSize(type.equals("bert") ? 3 : 4);
      assertThat(nodes.get(1).input(NodeLayout.ROLES))
          .containsExactly(
              evidenceFirst
                  ? new long[] {0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1}
                  : new long[] {0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2});
    }
  }

  /**
   * Through dropout and both losses: each engine against the loss's slope, and against the other.
   */
  @ParameterizedTest
  @CsvSource({"KGAT", "XH", "CHOICE"})
  void gradientsAreTheSlopesOfTheLoss(Architecture architecture) throws IOException {
    boolean choice = architecture == Architecture.CHOICE;
    Head head = choice ? Head.choice() : new Head(LABELS, true, architecture);
    BertConfig config = random("bert", Architecture.KGAT).config().withHead(head);
    Graph graph = Bert.classifier(config, 0.1);
    TinyCheckpoint.writeWeights(folder, graph.weights());
    Safetensors start = new Safetensors(folder.resolve(Checkpoint.WEIGHTS));
    List<Example> batch = examples(config, choice);

    Map<Weight, float[]> first = new LinkedHashMap<>();
    for (EngineName engine : EngineName.values()) {
      var options = new AdamW.Options(0, 1, Device.CPU, 1);
      try (AdamW parameters = new AdamW(graph.weights(), Set.of(), start, options);
          Backprop backprop =
              engine.create(Precision.FP32, 1, Device.CPU).differentiate(graph, parameters)) {
        backprop.accumulate(batch);
        Map<Weight, float[]> gradients = new LinkedHashMap<>();
        // A softmax cancels these.
        graph.weights().stream()
            .filter(weight -> !weight.name().matches(".*key.bias|classifier.bias"))
            .forEach(w -> gradients.put(w, TinyTraining.numbers(parameters.gradients(), w)));
        assertSlope(gradients, parameters, backprop, batch);
        gradients.forEach(
            (weight, gradient) -> {
              float[] other = first.putIfAbsent(weight, gradient);
              if (other == null) {
                assertSlope(Map.of(weight, gradient), parameters, backprop, batch);
              } else {
                assertThat(gradient)
                    .as(weight.name())
                    .containsExactly(other, within(1e-3f * (float) Math.sqrt(squares(other))));
              }
            });
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"KGAT", "XH"})
  void claimsSideBySideGiveTheGradientsOfOneCore(Architecture architecture) throws IOException {
    Checkpoint model = random("bert", architecture);
    List<List<Example>> claims = Collections.nCopies(6, examples(model.config(), false));

    assertThat(LanesTest.gradients(model, 3, claims))
        .containsExactlyElementsOf(LanesTest.gradients(model, 1, claims));
  }

  private List<Example> examples(BertConfig config, boolean choice) {
    List<Example> batch = new ArrayList<>();
    try (var tokenizer = new PairTokenizer(folder.resolve(Checkpoint.TOKENIZER), config, 64)) {
      for (Sequence node : tokenizer.encode(nodes(CAFE, TALL, LIGHT, new Sentence("", "1858")))) {
        float[] target = {batch.size() == 1 ? 1 : 0};
        if (!choice) {
          target = Mixture.nodeTarget(3, 1, List.of(true, false, false, true), batch.size());
          target =
              batch.isEmpty() ? ArrayUtils.addAll(new float[] {0.1f, 0.9f, 0}, target) : target;
        }
        batch.add(new Example(node, target, batch.size()));
      }
    }
    return batch;
  }

  /** Along a gradient, the slope is its length. */
  private static void assertSlope(
      Map<Weight, float[]> gradients, AdamW parameters, Backprop backprop, List<Example> batch) {
    double length =
        Math.sqrt(gradients.values().stream().mapToDouble(GraphVerifierTest::squares).sum());
    assertThat(length).as("%s", gradients.keySet()).isGreaterThan(1e-6);
    // A long step may cross a ReLU's kink, and a short one is lost in the loss's rounding.
    double error = Double.POSITIVE_INFINITY;
    for (double nudge = 0.02; nudge > 1e-4 && error > 0.01; nudge /= 3) {
      double rise = 0;
      for (int sign : new int[] {1, -1}) {
        move(gradients, parameters, sign * nudge / length);
        backprop.refresh();
        rise += sign * backprop.accumulate(batch);
        move(gradients, parameters, -sign * nudge / length);
      }
      error = Math.min(error, Math.abs(rise / (2 * nudge) - length) / (length + 2e-3));
    }
    assertThat(error).as("%s", gradients.keySet()).isLessThan(0.02);
  }

  private static void move(Map<Weight, float[]> gradients, AdamW parameters, double times) {
    gradients.forEach(
        (weight, gradient) -> {
          FloatPointer values = parameters.values(weight);
          for (int i = 0; i < gradient.length; i++) {
            values.put(i, (float) (values.get(i) + times * gradient[i]));
          }
        });
  }

  private static double squares(float[] numbers) {
    return IntStream.range(0, numbers.length).mapToDouble(i -> numbers[i] * numbers[i]).sum();
  }
}
