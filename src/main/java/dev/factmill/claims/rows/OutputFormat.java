package dev.factmill.claims.rows;

import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.fs.Path;

/** What an output path's extension asks for. */
public enum OutputFormat {
  JSONL,
  CSV,
  /** With decimal commas, for Excel in most of Europe. */
  SEMICOLON_CSV,
  TSV,
  XLSX,
  /** A folder. */
  PARQUET;

  private static final long MAX_XLSX_ROWS = (1 << 20) - 1;

  public static OutputFormat of(Path path) {
    return switch (FilenameUtils.getExtension(path.getName()).toLowerCase(Locale.ROOT)) {
      case "jsonl" -> JSONL;
      case "csv" -> CSV;
      case "tsv" -> TSV;
      case "xlsx" -> XLSX;
      case "", "parquet" -> PARQUET;
      default ->
          throw new InputException(
              Storage.show(path)
                  + ": an output ends in .jsonl, .csv, .tsv or .xlsx, or has no extension for a"
                  + " Parquet folder");
    };
  }

  /** The same, where a CSV file is to open in the Excel that saved {@code input}. */
  public static OutputFormat of(Path path, RowFile input) throws IOException {
    OutputFormat format = of(path);
    return format == CSV && input.hasSemicolons() ? SEMICOLON_CSV : format;
  }

  /** Refuses, before the work is done, more rows than the format holds. */
  public void requireRoomFor(long rows, Path path) {
    if (this == XLSX && rows > MAX_XLSX_ROWS) {
      throw new InputException(
          "%s: a sheet holds %d rows, and there are %d; write .csv instead"
              .formatted(Storage.show(path), MAX_XLSX_ROWS, rows));
    }
  }
}
