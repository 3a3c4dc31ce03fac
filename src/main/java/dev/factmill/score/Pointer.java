package dev.factmill.score;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.claims.rows.BadRow;
import java.io.Serializable;
import java.text.Normalizer;
import org.apache.commons.lang3.math.NumberUtils;

/** One sentence of a wiki. Accents match however they are composed; all else must be equal. */
public record Pointer(String page, int line) implements Serializable {
  /** Stands for the null page and line of an unverifiable claim, and is never predicted. */
  public static final Pointer NOWHERE = new Pointer("", -1);

  public Pointer {
    page = Normalizer.normalize(page, Normalizer.Form.NFC);
  }

  /** Reads a list that ends in page and line, or a Parquet struct of the two. */
  static Pointer read(JsonNode json) throws BadRow {
    JsonNode page = json.isArray() ? json.path(json.size() - 2) : json.path("page");
    JsonNode line = json.isArray() ? json.path(json.size() - 1) : json.path("line");
    int number = NumberUtils.toInt(line.asText(), -1);
    if (!page.isTextual() || number < 0) {
      throw new BadRow("evidence must be a page and a line number, not " + json);
    }
    return new Pointer(page.asText(), number);
  }
}
