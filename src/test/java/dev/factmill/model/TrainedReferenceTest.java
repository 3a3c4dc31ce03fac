package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.factmill.base.Json;
import dev.factmill.engine.Device;
import dev.factmill.engine.Precision;
import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real base models, trained for two steps, as Python transformers loads them. */
@Tag("reference")
class TrainedReferenceTest {
  private static final List<TextPair> PAIRS =
      List.of(
          new TextPair("Ærø er en ø i Det Sydfynske Øhav.", "På Ærø bor der færre end i Århus."),
          new TextPair("Émile's café is in São Paulo.", "It is in Brazil."),
          new TextPair("東京は日本の首都です。", "Tokyo"));

  private record Loaded(List<String> labels, List<float[]> logits) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "google-bert/bert-base-multilingual-cased",
        "FacebookAI/xlm-roberta-base",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "cross-encoder/nli-MiniLM2-L6-H768"
      })
  void givesTheSameLogitsInTransformers(String name) throws IOException, InterruptedException {
    var run =
        new PairClassifier.Options(EngineName.TORCH, Device.CPU, Precision.FP32, 128, 1024, 1);
    assertSameInPython(
        BaseModel.locate(name), new PairTrainer.Options(run, 1, 0.1, 0, 0.01, 1, true));
  }

  @ConformanceTest.OnEachEngine
  void soDoesATinyModelFromEachEngine(EngineName engine) throws IOException, InterruptedException {
    assertSameInPython(
        BaseModel.open(TinyCheckpoint.committed("bert")),
        new TinyTraining("bert").options(engine, 1024, 0.1, false));
  }

  private void assertSameInPython(BaseModel base, PairTrainer.Options options)
      throws IOException, InterruptedException {
    List<LabelledPair> batch =
        IntStream.range(0, 3).mapToObj(i -> new LabelledPair(PAIRS.get(i), i, 1, i)).toList();
    List<float[]> expected;
    Head head = Head.fresh(TinyTraining.LABELS);
    try (PairTrainer trainer = PairTrainer.open(base, head, options, Workers.alone())) {
      for (int step = 0; step < 2; step++) {
        trainer.accumulate(batch, batch.size());
        trainer.step(1e-4);
      }
      expected = trainer.logits(PAIRS);
      trainer.save(folder.resolve("model"));
    }
    Path pairs = folder.resolve("pairs.json");
    Path result = folder.resolve("result.json");
    Json.MAPPER.writeValue(pairs.toFile(), PAIRS);
    ChildJvm.assertSucceeds(
        new ProcessBuilder(
                System.getProperty("factmill.python", "python3"),
                "src/test/python/load_trained.py",
                folder.resolve("model").toString(),
                pairs.toString(),
                result.toString())
            .redirectErrorStream(true)
            .start());
    Loaded loaded = Json.MAPPER.readValue(result.toFile(), Loaded.class);
    assertThat(loaded.labels).isEqualTo(head.labels());
    for (int i = 0; i < PAIRS.size(); i++) {
      assertThat(loaded.logits.get(i)).containsExactly(expected.get(i), within(1e-5f));
    }
  }
}
