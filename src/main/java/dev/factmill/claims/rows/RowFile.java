package dev.factmill.claims.rows;

import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of rows, whose format follows from its name. It can be read on the driver or in a task.
 *
 * @param encoding of text that starts with no byte-order mark
 * @param keyColumns the names of the column that marks a spreadsheet's header, best first; plain
 *     lines go under the first
 */
public record RowFile(Storage storage, Path path, String encoding, List<String> keyColumns)
    implements Serializable {

  /** Damage that the format's library finds surfaces as an {@link InputException}. */
  public RowReader open() {
    RowReader reader;
    try {
      reader = openByFormat();
    } catch (IOException | UncheckedIOException e) {
      throw unreadable(e);
    }
    return new RowReader() {
      @Override
      public @Nullable RawRow next() {
        try {
          return reader.next();
        } catch (IOException | UncheckedIOException e) {
          throw unreadable(e);
        }
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  /** The extension in lower case, without {@code .gz}. */
  public String extension() {
    String name = path.getName().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return FilenameUtils.getExtension(name);
  }

  /** Whether it is CSV as Excel saves it where a comma is the decimal mark. */
  public boolean hasSemicolons() throws IOException {
    return extension().equals("csv") && CsvCells.separator(this) == ';';
  }

  public InputException fault(String cause) {
    return new InputException(Storage.show(path) + ": " + cause);
  }

  public InputException fault(long line, String cause) {
    return new InputException("%s, line %d: %s".formatted(Storage.show(path), line, cause));
  }

  InputException unreadable(Exception cause) {
    String detail = cause.getMessage() == null ? "it ends too early" : cause.getMessage();
    return new InputException(Storage.show(path) + ": cannot be read: " + detail, cause);
  }

  private RowReader openByFormat() throws IOException {
    if (storage.status(path).isDirectory()) {
      return new ParquetRows(this);
    }
    return switch (extension()) {
      case "parquet" -> new ParquetRows(this);
      case "xlsx" -> new SheetRows(this, new XlsxCells(this));
      case "csv", "tsv", "tab" -> new SheetRows(this, CsvCells.open(this));
      case "jsonl", "ndjson", "json" ->
          ArrayRows.startsAsArray(this) ? new ArrayRows(this) : LineRows.json(this);
      case "xls", "xlsb", "xlsm", "ods", "numbers" ->
          throw fault("save this spreadsheet as .xlsx or .csv");
      default -> ArrayRows.startsAsArray(this) ? new ArrayRows(this) : LineRows.plainOrJson(this);
    };
  }
}
