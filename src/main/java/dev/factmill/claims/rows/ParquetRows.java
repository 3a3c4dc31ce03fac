package dev.factmill.claims.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, or of a folder's files in the order of their names. */
final class ParquetRows implements RowReader {
  /** A file, and the columns that folders such as {@code year=2020} give its rows. */
  private record Part(FileStatus status, ObjectNode partition) {}

  private final RowFile file;
  private final Deque<Part> parts = new ArrayDeque<>();
  private @Nullable ParquetReader<Group> reader;
  private long row;

  ParquetRows(RowFile file) throws IOException {
    this.file = file;
    collect(file.storage().status(file.path()), Json.MAPPER.createObjectNode());
    if (parts.isEmpty()) {
      throw file.fault("this folder holds no Parquet files");
    }
  }

  @Override
  public @Nullable RawRow next() throws IOException {
    while (!parts.isEmpty()) {
      Group group = readFrom(parts.element().status());
      if (group != null) {
        return RawRow.of(++row, ParquetJson.object(group).setAll(parts.element().partition()));
      }
      close();
      parts.remove();
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  private @Nullable Group readFrom(FileStatus part) throws IOException {
    try {
      if (reader == null) {
        reader =
            new ParquetReader.Builder<Group>(
                HadoopInputFile.fromStatus(part, file.storage().hadoop())) {
              @Override
              protected ReadSupport<Group> getReadSupport() {
                return new GroupReadSupport();
              }
            }.build();
      }
      return reader.read();
    } catch (RuntimeException e) {
      // Parquet reports a wrong magic number as a bare RuntimeException.
      throw file.fault(part.getPath().getName() + " is not a Parquet file, or is damaged");
    }
  }

  private void collect(FileStatus status, ObjectNode partition) throws IOException {
    if (!status.isDirectory()) {
      parts.add(new Part(status, partition));
      return;
    }
    for (FileStatus child : file.storage().list(status.getPath())) {
      Path path = child.getPath();
      String[] column = path.getName().split("=", 2);
      boolean isPartition = child.isDirectory() && column.length == 2;
      collect(
          child,
          isPartition
              ? partition
                  .deepCopy()
                  .put(column[0], ExternalCatalogUtils.unescapePathName(column[1]))
              : partition);
    }
  }
}
