package dev.factmill.claims.rows;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one file, in order. */
public interface RowReader extends Closeable {
  /** The next row, or null after the last. */
  @Nullable RawRow next() throws IOException;
}
