package dev.factmill.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.factmill.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is a tiny calibrated model as format 1 wrote it. Never train it again. */
class StoredModelTest {
  @Test
  void format1AnswersAsItDidWhenItWasWritten(@TempDir Path folder) throws IOException {
    String model = "src/test/resources/model-format-1";
    String row = "{'claim': 'paul was tall', 'evidence': 'the cafe'}";
    Path claims = Cli.jsonLines(folder.resolve("claims.jsonl"), row);
    Path out = folder.resolve("verdicts.jsonl");
    Cli.ok("verify", "--claims", claims, "--out", out, "--model", model, "--precision", "fp32");
    assertThat(Cli.rows(out).get(0).at("/probabilities/REFUTES").asDouble())
        .isCloseTo(0.419737, within(1e-4));
  }
}
