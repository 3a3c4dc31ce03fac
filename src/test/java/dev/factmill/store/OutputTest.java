package dev.factmill.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheEarlierOutput() throws IOException {
    try (Output output = open()) {
      output.commitFile("first", out -> out.write('a'));
    }
    Storage.Content cutShort =
        out -> {
          out.write('b');
          throw new IOException("No space left on device");
        };
    try (Output output = open()) {
      assertThatThrownBy(() -> output.commitFile("second", cutShort)).hasMessageContaining("space");
    }
    assertThat(folder.resolve("out.csv")).hasContent("a");
    assertThat(folder.toFile().list()).containsOnly("out.csv", ".out.csv.receipt");
  }

  @Test
  void aFileThatAppearsDuringTheRunIsKept() throws IOException {
    try (Output output = open()) {
      Path saved = Files.writeString(folder.resolve("out.csv"), "mine");
      assertThatThrownBy(() -> output.commitFile("", out -> out.write('a')))
          .hasMessageContaining("--overwrite");
      assertThat(saved).hasContent("mine");
    }
  }

  private Output open() throws IOException {
    Storage storage = new Storage();
    return Output.at(storage, storage.resolve(folder + "/out.csv"), "label", false);
  }
}
