package dev.factmill.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void aKeyOverridesAFileWhichOverridesTheDefaults() throws IOException {
    Settings settings =
        Settings.defaults().withFile(file("retrieve { k = 2, l = 3 }")).with("retrieve.l", "4");
    assertThat(settings.integer("retrieve.k", 1, 9)).isEqualTo(2);
    assertThat(settings.integer("retrieve.l", 1, 9)).isEqualTo(4);
    assertThat(settings.text("parse.scope")).isEqualTo("lead");
  }

  @Test
  void anUnknownKeyNamesItsLineAndTheNearestKey() throws IOException {
    File file = file("\nshards = 2");
    assertThatThrownBy(() -> Settings.defaults().withFile(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("my.conf: 2", "did you mean 'index.shards'");
  }

  @Test
  void aValueOfTheWrongKindIsAFaultInTheInput() {
    for (String value : new String[] {"many", "2.5", "10"}) {
      Settings settings = Settings.defaults().with("retrieve.k", value);
      assertThatThrownBy(() -> settings.integer("retrieve.k", 1, 9))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("retrieve.k");
    }
  }

  private File file(String hocon) throws IOException {
    return Files.writeString(folder.resolve("my.conf"), hocon).toFile();
  }
}
