package dev.factmill.claims.rows;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Set;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The lines of a CSV or TSV file. */
final class CsvCells implements Cells {
  /** Tab comes first: in a file of one column, it leaves commas in the text. */
  static final String SEPARATORS = "\t,;|";

  private final RowFile file;
  private final TextInput input;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;

  private CsvCells(RowFile file, char separator, boolean quoted) throws IOException {
    this.file = file;
    input = TextInput.open(file);
    parser =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setQuote(quoted ? '"' : null)
            .get()
            .parse(input);
    records = parser.iterator();
  }

  /** Opens the file with the separator that gives it the widest header. */
  static CsvCells open(RowFile file) throws IOException {
    char best = SEPARATORS.charAt(0);
    int widest = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char separator = SEPARATORS.charAt(i);
      int width = headerWidth(file, separator);
      if (width > widest) {
        widest = width;
        best = separator;
      }
    }
    return new CsvCells(file, best, best != '\t' || isWellQuoted(file));
  }

  @Override
  public @Nullable Line next() {
    long number = parser.getCurrentLineNumber() + 1;
    input.startRow(number);
    try {
      if (!records.hasNext()) {
        return null;
      }
      return new Line(number, records.next().toList(), Set.of());
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CSVException ? brokenQuotes(number) : file.unreadable(e);
    }
  }

  @Override
  public boolean isGrid() {
    return false;
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private InputException brokenQuotes(long line) {
    return file.fault(line, "a quotation mark is not closed, or not doubled inside a quoted cell");
  }

  /** TSV is often written with no quoting, and then its quotation marks are part of the text. */
  private static boolean isWellQuoted(RowFile file) throws IOException {
    try (CsvCells cells = new CsvCells(file, '\t', true)) {
      while (cells.next() != null) {
        // Only a fault matters here.
      }
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  private static int headerWidth(RowFile file, char separator) throws IOException {
    try (CsvCells cells = new CsvCells(file, separator, true)) {
      int widest = 0;
      try {
        for (int seen = 0; seen < SheetRows.HEADER_WITHIN_LINES; seen++) {
          Line line = cells.next();
          if (line != null && SheetRows.namesKeyColumn(line.cells(), file)) {
            widest = Math.max(widest, line.cells().size());
          }
        }
      } catch (InputException brokenUnderThisSeparator) {
        // If this is the right separator, the real read reports the fault.
      }
      return widest;
    }
  }
}
