package dev.factmill.claims.rows;

import static org.apache.commons.lang3.time.DateUtils.MILLIS_PER_DAY;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Iterator;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The lines of the one visible sheet of a workbook that has the key column. */
final class XlsxCells implements Cells {
  /** How a workbook spells a character such as a carriage return (ECMA-376, ST_Xstring). */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** The parts of a number format that are units, colours or padding, as the D of DKK is. */
  private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

  /** Shows a length of time, where other formats show the time of day. */
  private static final Pattern ELAPSED = Pattern.compile("(?i)\\[[hms]+]");

  /** The day after 9999-12-31, from which Excel shows no date. */
  private static final int END_OF_DATES = 2_958_466;

  private enum Kind {
    TEXT,
    NUMBER,
    DATE,
    TIME
  }

  private final RowFile file;
  private final ReadableWorkbook workbook;
  private final Iterator<Row> rows;

  XlsxCells(RowFile file) throws IOException {
    this.file = file;
    try (InputStream in = file.storage().open(file.path())) {
      workbook = workbook(in);
      var visible =
          workbook.getSheets().filter(s -> s.getVisibility() == SheetVisibility.VISIBLE).toList();
      var sheets = visible.stream().filter(this::hasKeyColumn).toList();
      if (visible.isEmpty()) {
        throw file.fault("all its sheets are hidden");
      }
      if (sheets.size() > 1) {
        throw file.fault(
            "the sheets '%s' and '%s' both have a '%s' column; keep one in the file"
                .formatted(
                    sheets.get(0).getName(), sheets.get(1).getName(), file.keyColumns().get(0)));
      }
      rows = (sheets.isEmpty() ? visible : sheets).get(0).openStream().iterator();
    } catch (ExcelReaderException | IllegalStateException e) {
      throw unreadable(e);
    }
  }

  @Override
  public @Nullable Line next() {
    try {
      return rows.hasNext() ? line(rows.next()) : null;
    } catch (ExcelReaderException | IllegalStateException e) {
      throw unreadable(e);
    }
  }

  @Override
  public boolean isGrid() {
    return true;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }

  private ReadableWorkbook workbook(InputStream in) {
    try {
      return new ReadableWorkbook(in, new ReadingOptions(true, true));
    } catch (IOException | ExcelReaderException e) {
      throw file.fault(
          "cannot be read as an xlsx workbook; it is empty, damaged, locked by a password, or of"
              + " another format");
    }
  }

  /** The library knows no dates as Strict Open XML has them. */
  private InputException unreadable(RuntimeException cause) {
    return file.fault(
        "cannot be read (%s); save it again as an ordinary .xlsx workbook"
            .formatted(cause.getMessage()));
  }

  private boolean hasKeyColumn(Sheet sheet) {
    try (Stream<Row> top = sheet.openStream().limit(SheetRows.HEADER_WITHIN_LINES)) {
      return top.anyMatch(row -> SheetRows.namesKeyColumn(line(row).cells(), file));
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private static Line line(Row row) {
    Set<Integer> numeric =
        row.stream()
            .filter(cell -> cell != null && kind(cell) == Kind.NUMBER)
            .map(Cell::getColumnIndex)
            .collect(Collectors.toSet());
    return new Line(row.getRowNum(), row.stream().map(XlsxCells::text).toList(), numeric, null);
  }

  private static String text(@Nullable Cell cell) {
    if (cell == null) {
      return "";
    }
    return switch (kind(cell)) {
      case TEXT -> ESCAPE.matcher(cell.getText()).replaceAll(XlsxCells::unescaped);
      // Excel stores 1.1 as 1.1000000000000001.
      case NUMBER -> BigDecimal.valueOf(number(cell)).stripTrailingZeros().toPlainString();
      case DATE -> {
        LocalDateTime time = cell.asDate();
        yield (time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time)
            .toString();
      }
      case TIME -> time(number(cell), cell.getDataFormatString());
    };
  }

  private static String time(double days, String format) {
    boolean hasFraction = format.contains(".0");
    long unit = hasFraction ? 1 : 1000;
    long millis = Math.round(days * MILLIS_PER_DAY / unit) * unit;
    return DurationFormatUtils.formatDuration(
        ELAPSED.matcher(format).find() ? millis : millis % MILLIS_PER_DAY,
        hasFraction ? "HH:mm:ss.SSS" : "HH:mm:ss");
  }

  /** A formula counts as its last result. Only its format tells a date or a time from a number. */
  private static Kind kind(Cell cell) {
    if (!(cell.getValue() instanceof BigDecimal) || !Double.isFinite(number(cell))) {
      return Kind.TEXT;
    }
    String format = cell.getDataFormatString();
    if (format == null || number(cell) < 0 || number(cell) >= END_OF_DATES) {
      return Kind.NUMBER;
    }
    String shown = DECORATION.matcher(format).replaceAll("");
    if (StringUtils.containsAny(shown, "dyDY")) {
      return Kind.DATE;
    }
    return shown.contains(":") ? Kind.TIME : Kind.NUMBER;
  }

  private static double number(Cell cell) {
    return ((BigDecimal) cell.getValue()).doubleValue();
  }

  private static String unescaped(MatchResult escape) {
    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
  }
}
