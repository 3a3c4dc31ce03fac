package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.base.Softmax;
import dev.factmill.engine.Device;
import dev.factmill.engine.Precision;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the default models to what docs/models.md says of precision. */
@Tag("reference")
class PrecisionReferenceTest {
  private static final double FP32_BOUND = 1e-4;
  private static final double BF16_BOUND = 0.05;

  @Test
  void probabilitiesDependOnPrecisionAndBatchOnlyWithinTheBounds() throws IOException {
    List<TextPair> pairs =
        rows("fever-symmetric/fever_symmetric_dev.jsonl").stream()
            .map(row -> new TextPair(row.get("evidence").asText(), row.get("claim").asText()))
            .toList();
    assertThat(pairs).hasSize(708);

    Checkpoint model = Checkpoint.locate("cross-encoder/nli-MiniLM2-L6-H768");
    List<float[]> fp32 = runCheckingBatches(model, pairs, Precision.FP32, FP32_BOUND);
    List<float[]> bf16 = runCheckingBatches(model, pairs, Precision.BF16, BF16_BOUND);
    for (int i = 0; i < pairs.size(); i++) {
      assertClose(bf16.get(i), fp32.get(i), BF16_BOUND);
    }
  }

  @Test
  void debertasLargeAttentionScoresAreNotRounded() throws IOException {
    List<TextPair> pairs =
        rows("danish-claims/dev.jsonl").stream()
            .limit(80)
            .map(row -> new TextPair(row.at("/evidence/0").asText(), row.get("claim").asText()))
            .toList();

    Checkpoint model = Checkpoint.locate("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli");

    List<float[]> fp32 = runCheckingBatches(model, pairs, Precision.FP32, FP32_BOUND);
    List<float[]> bf16 = runCheckingBatches(model, pairs, Precision.BF16, 4 * BF16_BOUND);

    // It is 0.03, and 0.10 with attention in bf16.
    double meanError =
        IntStream.range(0, pairs.size())
            .mapToDouble(i -> Math.abs(bf16.get(i)[0] - fp32.get(i)[0]))
            .average()
            .orElseThrow();
    assertThat(meanError).isLessThan(0.05);
  }

  private static List<JsonNode> rows(String file) throws IOException {
    Path data = Path.of(System.getProperty("factmill.shared", "../shared"), "data");
    return Json.MAPPER
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(data.resolve(file).toFile())
        .readAll();
  }

  private static List<float[]> runCheckingBatches(
      Checkpoint checkpoint, List<TextPair> pairs, Precision precision, double bound) {
    var options = new PairClassifier.Options(EngineName.TORCH, Device.CPU, precision, 256, 1024, 1);
    try (PairClassifier model = PairClassifier.load(checkpoint, options)) {
      List<float[]> logits = model.logits(pairs);
      for (int i = 0; i < pairs.size(); i += 10) {
        assertClose(model.logits(List.of(pairs.get(i))).get(0), logits.get(i), bound);
      }
      return logits;
    }
  }

  private static void assertClose(float[] logits, float[] others, double bound) {
    assertThat(Softmax.of(logits, 0)).containsExactly(Softmax.of(others, 0), within(bound));
  }
}
