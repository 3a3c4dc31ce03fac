package dev.factmill.claims.rows;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams a spreadsheet's lines as text, before anything is known of its header. */
interface Cells extends Closeable {
  /** One line of a sheet, numbered from 1. */
  record Line(long number, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !Columns.trim(cell).isEmpty()).count();
    }
  }

  /** The next line, or null after the last. */
  @Nullable Line next() throws IOException;
}
