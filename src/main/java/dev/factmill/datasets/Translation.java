package dev.factmill.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.claims.ClaimJson;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.claims.rows.Columns;
import dev.factmill.claims.rows.OutputFormat;
import dev.factmill.claims.rows.RawRow;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.claims.rows.RowReader;
import dev.factmill.claims.rows.SheetWriter;
import dev.factmill.store.Output;
import dev.factmill.store.Storage;
import dev.factmill.text.FeverText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** The distinct texts of a data set, on their way to a translator and back. */
public final class Translation {
  private static final String ADDED = "translation";

  /** The columns that hold a translated text, best first. */
  private static final List<String> TRANSLATED = List.of(ADDED, "text");

  /** What there is to translate. */
  public record Exported(int rows, int texts, long characters) {}

  /**
   * What came back.
   *
   * @param untranslated rows that are left out, because a text of theirs has no translation
   * @param flagged written rows in which a name or a number changed
   */
  public record Merged(int rows, long written, long untranslated, int flagged) {}

  private final List<RowFile> files;
  private final Storage storage;
  private final Map<String, String> textsById = new LinkedHashMap<>();
  private final int rows;

  public Translation(List<RowFile> files) throws IOException {
    this.files = files;
    storage = files.get(0).storage();
    rows =
        DatasetRow.forEach(
            files, row -> row.texts().forEach(text -> textsById.put(id(text), plain(text))));
  }

  /** Writes one text a line into a {@code .txt} file, and ids and texts into any other. */
  public Exported export(Target target) throws IOException {
    Path path = target.path();
    OutputFormat format = isLines(path) ? OutputFormat.JSONL : OutputFormat.of(path);
    if (format == OutputFormat.PARQUET) {
      throw new InputException(
          Storage.show(path) + ": the texts go into .txt, .jsonl, .csv, .tsv or .xlsx");
    }
    format.requireRoomFor(textsById.size(), path);
    try (Output output = target.open(storage, "dataset translate", files)) {
      output.commitFile(
          "",
          out -> {
            if (format == OutputFormat.JSONL) {
              writeLines(out, isLines(path));
            } else {
              writeSheet(out, format);
            }
          });
    }
    long characters = textsById.values().stream().mapToLong(String::length).sum();
    return new Exported(rows, textsById.size(), characters);
  }

  /** Writes the rows with their claims and evidence translated. Titles and labels stay. */
  public Merged merge(Path translations, String encoding, Target target) throws IOException {
    Output.requireApart(target.path(), translations);
    Map<String, String> translated = read(new RowFile(storage, translations, encoding, TRANSLATED));
    TranslationCheck check = new TranslationCheck(textsById.values());
    AtomicInteger flagged = new AtomicInteger();
    try (var out = new DatasetOutput(storage, target, "dataset translate", files)) {
      DatasetRow.forEach(
          files,
          row -> {
            Map<String, String> own = new HashMap<>();
            row.texts().forEach(text -> own.put(text, translated.getOrDefault(id(text), "")));
            if (own.containsValue("")) {
              return;
            }
            List<String> changed =
                check.changed(
                    row.texts().stream().map(Translation::plain).toList(),
                    row.texts().stream().map(own::get).toList());
            flagged.addAndGet(changed.isEmpty() ? 0 : 1);
            // KGAT's sentences were read with their escapes restored.
            ObjectNode merged =
                RowTexts.replace(
                    row.fields(),
                    text ->
                        own.getOrDefault(
                            text, own.getOrDefault(FeverText.withHyphens(text), text)));
            Stream.of("translated", "flagged", "changed")
                .forEach(name -> ClaimJson.keepClashing(merged, name));
            merged.put("translated", true).put("flagged", !changed.isEmpty());
            out.add(merged.set("changed", Json.MAPPER.valueToTree(changed)));
          });
      long written = out.commit();
      return new Merged(rows, written, rows - written, flagged.get());
    }
  }

  private Map<String, String> read(RowFile file) throws IOException {
    boolean byPosition = isLines(file.path());
    List<String> ids = List.copyOf(textsById.keySet());
    Map<String, String> added = new HashMap<>();
    Map<String, String> replaced = new HashMap<>();
    int count = 0;
    try (RowReader reader = file.open()) {
      for (RawRow row = reader.next(); row != null; row = reader.next(), count++) {
        try {
          ObjectNode fields = row.readable();
          String id =
              byPosition
                  ? ids.get(Math.min(count, ids.size() - 1))
                  : Columns.value(fields, "id").asText();
          JsonNode text = Columns.value(fields, TRANSLATED.toArray(String[]::new));
          if (!textsById.containsKey(id)) {
            throw new BadRow("'" + id + "' is not the id of a text that these claims export");
          }
          if (!Columns.isBlank(text)) {
            (Columns.find(fields, List.of(ADDED)).isPresent() ? added : replaced)
                .put(id, Columns.trim(text.asText()));
          }
        } catch (BadRow e) {
          throw file.fault(row.line(), e.reason());
        }
      }
    }
    if (byPosition && count != ids.size()) {
      throw file.fault(
          "it has %d lines of text, and the claims export %d".formatted(count, ids.size()));
    }
    // Where a translator adds a field, a row without it still has the source for its text.
    Map<String, String> translated = added.isEmpty() ? replaced : added;
    if (translated.entrySet().stream()
        .allMatch(t -> t.getValue().equals(textsById.get(t.getKey())))) {
      throw file.fault("nothing in it is translated");
    }
    return translated;
  }

  private void writeLines(OutputStream out, boolean textOnly) throws IOException {
    for (var text : textsById.entrySet()) {
      out.write(((textOnly ? text.getValue() : row(text).toString()) + "\n").getBytes(UTF_8));
    }
  }

  private void writeSheet(OutputStream out, OutputFormat format) throws IOException {
    try (SheetWriter sheet = SheetWriter.open(format, out, List.of("id", "text"))) {
      for (var text : textsById.entrySet()) {
        sheet.write(row(text).valueStream().toList());
      }
    }
  }

  private static ObjectNode row(Map.Entry<String, String> text) {
    return Json.MAPPER.createObjectNode().put("id", text.getKey()).put("text", text.getValue());
  }

  private static boolean isLines(Path path) {
    return path.getName().matches("(?i).*\\.txt");
  }

  /** The letter keeps a spreadsheet from taking it for a number. */
  private static String id(String text) {
    return "t" + HexFormat.of().toHexDigits(Seeded.hash(0, plain(text)));
  }

  /** On one line, and without FEVER's escapes, which translators damage. */
  private static String plain(String text) {
    return StringUtils.normalizeSpace(FeverText.plain(text));
  }
}
