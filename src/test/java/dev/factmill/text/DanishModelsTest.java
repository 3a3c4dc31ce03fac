package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DanishModelsTest {
  private static final String SENTENCES =
      "Hun\tPRON\nfik\tVERB\nca.\tADV\nto\tNUM\n.\tPUNCT\n\nHan\tPRON\nløb\tVERB\n.\tPUNCT\n\n";

  @TempDir Path folder;

  @Test
  void theTestSplitChangesTheScoresAndNotTheModels() throws IOException {
    Files.writeString(folder.resolve(DanishModels.TRAIN), SENTENCES.repeat(10));
    Files.writeString(folder.resolve(DanishModels.DEV), SENTENCES);
    Files.writeString(folder.resolve(DanishModels.TEST), SENTENCES);
    assertThat(DanishModels.train(folder, folder.resolve("a")))
        .isEqualTo(new DanishModels.Scores(1, 1));

    Files.writeString(folder.resolve(DanishModels.TEST), SENTENCES.replace("VERB", "NOUN"));
    assertThat(DanishModels.train(folder, folder.resolve("b")).tagAccuracy()).isEqualTo(0.75);
    for (String model : new String[] {Models.DANISH_SENTENCES, Models.DANISH_TAGS}) {
      assertThat(folder.resolve("b/" + model)).hasSameBinaryContentAs(folder.resolve("a/" + model));
    }
  }

  @Test
  void namesAMissingFileAndABrokenLine() throws IOException {
    assertThatThrownBy(() -> DanishModels.train(folder, folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(DanishModels.TRAIN);
    Files.writeString(folder.resolve(DanishModels.TRAIN), "Hun\tPRON\nfik VERB\n");
    assertThatThrownBy(() -> DanishModels.train(folder, folder))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("line 2: expected 2 or 10 columns");
  }
}
