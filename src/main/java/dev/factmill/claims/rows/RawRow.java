package dev.factmill.claims.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import org.jspecify.annotations.Nullable;

/**
 * One row that is not blank.
 *
 * @param line where it starts in its file, from 1
 * @param fields its columns; of a row that could not be read, its text under {@code raw}
 * @param fault why it could not be read
 */
public record RawRow(long line, ObjectNode fields, @Nullable String fault) {
  /** The columns of a row that could be read. */
  public ObjectNode readable() throws BadRow {
    if (fault != null) {
      throw new BadRow(fault);
    }
    return fields;
  }

  static RawRow of(long line, ObjectNode fields) {
    return new RawRow(line, fields, null);
  }

  static RawRow faulty(long line, String text, String fault) {
    return new RawRow(line, Json.MAPPER.createObjectNode().put("raw", text), fault);
  }
}
