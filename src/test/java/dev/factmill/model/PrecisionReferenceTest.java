package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.base.Softmax;
import dev.factmill.engine.Device;
import dev.factmill.engine.Precision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the default English model to the bounds of docs/models.md. */
@Tag("reference")
class PrecisionReferenceTest {
  private static final double FP32_BOUND = 1e-4;
  private static final double BF16_BOUND = 0.05;

  @Test
  void probabilitiesDependOnPrecisionAndBatchOnlyWithinTheBounds() throws IOException {
    Path shared = Path.of(System.getProperty("factmill.shared", "../shared"));
    List<TextPair> pairs = new ArrayList<>();
    for (String line :
        Files.readAllLines(shared.resolve("data/fever-symmetric/fever_symmetric_dev.jsonl"))) {
      JsonNode row = Json.MAPPER.readTree(line);
      pairs.add(new TextPair(row.get("evidence").asText(), row.get("claim").asText()));
    }
    assertThat(pairs).hasSize(708);

    List<float[]> fp32 = runCheckingBatches(pairs, Precision.FP32, FP32_BOUND);
    List<float[]> bf16 = runCheckingBatches(pairs, Precision.BF16, BF16_BOUND);
    for (int i = 0; i < pairs.size(); i++) {
      assertClose(bf16.get(i), fp32.get(i), BF16_BOUND);
    }
  }

  private static List<float[]> runCheckingBatches(
      List<TextPair> pairs, Precision precision, double bound) {
    Path folder = TransformersReferenceTest.REFERENCE.resolve("nli-MiniLM2-L6-H768");
    var options = new PairClassifier.Options(EngineName.TORCH, Device.CPU, precision, 256, 1024, 1);
    try (PairClassifier model = PairClassifier.load(Checkpoint.open(folder), options)) {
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
