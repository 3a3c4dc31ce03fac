package dev.factmill.claims.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cells as Excel and LibreOffice store them. */
class XlsxTest {
  private Path file;

  @BeforeEach
  void name(@TempDir Path folder) {
    file = folder.resolve("a.xlsx");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.0            | n   | <f>A1</f><v>1.1000000000000001</v> | 1.1
          dd/mm/yyyy     | n   | <f>A1</f><v>44000</v>              | "2020-06-18"
          dd/mm/yyyy     | n   | <v>4512345678</v>                  | 4512345678
          yyyy\\-mm\\-dd | n   | <v>44000.5</v>                     | "2020-06-18T12:00"
          0\\ \\D\\K\\K  | n   | <v>250</v>                         | 250
          0 _D_M         | n   | <v>250</v>                         | 250
          h:mm           | n   | <v>0.4375</v>                      | "10:30:00"
          h:mm           | n   | <v>44000.4375</v>                  | "10:30:00"
          mm:ss.00       | n   | <v>0.00011087962962963</v>         | "00:00:09.580"
          [h]:mm         | n   | <v>1.5</v>                         | "36:00:00"
          @              | str | <v>a_x000D_b_x0024_</v>            | "a\\rb$"
          """)
  void aCellIsWhatItShows(String format, String type, String content, String json)
      throws IOException {
    write(format, type, content, "claim");

    assertThat(firstClaim()).hasToString(json);
  }

  @Test
  void aHiddenSheetIsNotReadForLackOfAnother() throws IOException {
    write("0", "n", "<v>7</v>", "Påstand");

    assertThatThrownBy(this::firstClaim)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'claim'");
  }

  @Test
  void aStrictWorkbooksDateIsRefusedWithAWayOut() throws IOException {
    write("dd/mm/yyyy", "d", "<v>2020-02-13</v>", "claim");

    assertThatThrownBy(this::firstClaim)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("a.xlsx", "save it again");
  }

  @Test
  void writtenTextComesBackAndLeavesRoomForTheNextColumn() throws IOException {
    String text = "a_x000D_x0041_ b".repeat(20);
    try (OutputStream out = Files.newOutputStream(file);
        SheetWriter sheet = SheetWriter.open(OutputFormat.XLSX, out, List.of("claim"))) {
      sheet.write(List.of(new TextNode(text)));
    }

    assertThat(firstClaim().asText()).isEqualTo(text);
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      assertThat(Files.readString(zip.getPath("xl/worksheets/sheet1.xml")))
          .containsPattern("width=\"80\\b");
    }
  }

  /** One claim, after a hidden sheet that has another. */
  private void write(String format, String type, String content, String header) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "test", null)) {
      Worksheet hidden = workbook.newWorksheet("Hidden");
      hidden.value(0, 0, "claim");
      hidden.value(1, 0, "old");
      hidden.setVisibilityState(VisibilityState.HIDDEN);
      Worksheet sheet = workbook.newWorksheet("Shown");
      sheet.value(0, 0, header);
      sheet.value(1, 0, 7);
      sheet.style(1, 0).format(format).set();
    }
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      Path shown = zip.getPath("xl/worksheets/sheet2.xml");
      Files.writeString(
          shown, Files.readString(shown).replace("\"n\"><v>7</v>", "\"" + type + "\">" + content));
      // Excel states only that a sheet is hidden.
      Path sheets = zip.getPath("xl/workbook.xml");
      Files.writeString(sheets, Files.readString(sheets).replace("state=\"visible\"", ""));
    }
  }

  private JsonNode firstClaim() throws IOException {
    Storage storage = new Storage();
    try (RowReader rows =
        new RowFile(storage, storage.resolve(file.toString()), "UTF-8", List.of("claim")).open()) {
      return rows.next().fields().get("claim");
    }
  }
}
