package dev.factmill.wiki;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.factmill.base.Fingerprint;
import dev.factmill.base.Json;
import dev.factmill.claims.rows.OutputFormat;
import dev.factmill.claims.rows.SheetWriter;
import dev.factmill.store.Output;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The {@code export} job: a table of the newest snapshot, sorted by title, as the user's file. */
public final class TableExport {
  private TableExport() {}

  /**
   * Returns the number of rows. For one file, tasks write sorted parts and the driver joins them.
   */
  public static long run(WikiFolder wiki, Table table, Path out, boolean overwrite)
      throws IOException {
    OutputFormat format = OutputFormat.of(out);
    Snapshot snapshot = wiki.requireNewest();
    Output.requireApart(out, wiki.root());
    try (Output output = Output.at(wiki.storage(), out, "export", overwrite)) {
      Dataset<Row> rows = table.read(wiki, snapshot);
      long count = rows.count();
      format.requireRoomFor(count, out);
      output.commit(
          Fingerprint.of(snapshot, table),
          draft -> write(wiki.storage(), sorted(rows), format, draft));
      return count;
    }
  }

  private static Dataset<Row> sorted(Dataset<Row> rows) {
    List<String> columns = List.of(rows.columns());
    return rows.sort(
        Stream.of("title", "line", "anchor", "raw_target")
            .filter(columns::contains)
            .map(functions::col)
            .toArray(Column[]::new));
  }

  private static void write(Storage storage, Dataset<Row> rows, OutputFormat format, Path draft)
      throws IOException {
    if (format == OutputFormat.PARQUET) {
      rows.write().parquet(draft.toString());
      return;
    }
    Path folder = draft.suffix("-parts");
    try (OutputStream out = storage.create(draft)) {
      rows.write().option("ignoreNullFields", false).json(folder.toString());
      List<Path> parts = storage.list(folder).stream().map(FileStatus::getPath).toList();
      if (format == OutputFormat.JSONL) {
        storage.concatenate(parts, out);
        return;
      }
      try (SheetWriter sheet = SheetWriter.open(format, out, List.of(rows.columns()))) {
        for (Path part : parts) {
          copyRows(storage, part, sheet);
        }
      }
    } finally {
      storage.delete(folder);
    }
  }

  private static void copyRows(Storage storage, Path part, SheetWriter sheet) throws IOException {
    try (InputStream in = storage.open(part);
        MappingIterator<JsonNode> rows =
            Json.MAPPER
                .readerFor(JsonNode.class)
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readValues(in)) {
      while (rows.hasNextValue()) {
        sheet.write(rows.nextValue().valueStream().toList());
      }
    }
  }
}
