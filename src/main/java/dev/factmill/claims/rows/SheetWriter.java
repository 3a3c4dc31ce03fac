package dev.factmill.claims.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Streams rows into a file that opens rightly in Excel, where text never runs as a formula. */
public abstract class SheetWriter implements Closeable {
  private static final Pattern FORMULA = Pattern.compile("(?s)'*(?!-?[\\d.,]+$)\\s*[=+@-].*");

  /** Starts a CSV, TSV or xlsx file with its header. Closing it leaves the stream open. */
  public static SheetWriter open(OutputFormat format, OutputStream out, List<String> header)
      throws IOException {
    SheetWriter writer =
        switch (format) {
          case XLSX -> new Xlsx(out);
          case TSV -> new Separated(out, '\t');
          case SEMICOLON_CSV -> new Separated(out, ';');
          default -> new Separated(out, ',');
        };
    writer.write(header.stream().<JsonNode>map(TextNode::new).toList());
    return writer;
  }

  public abstract void write(List<JsonNode> cells) throws IOException;

  /** Takes off the apostrophe that keeps a CSV cell from running as a formula. */
  static String unguard(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
  }

  private static String text(JsonNode cell) {
    return cell.isContainerNode() ? cell.toString() : cell.asText("");
  }

  private static final class Separated extends SheetWriter {
    private final CSVPrinter printer;
    private final char decimalMark;

    Separated(OutputStream out, char separator) throws IOException {
      Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
      // Without the byte-order mark, Excel reads the file in a legacy encoding.
      text.write('\ufeff');
      decimalMark = separator == ';' ? ',' : '.';
      printer = CSVFormat.RFC4180.builder().setDelimiter(separator).get().print(text);
    }

    @Override
    public void write(List<JsonNode> cells) throws IOException {
      for (JsonNode cell : cells) {
        String text = cell.isNumber() ? text(cell).replace('.', decimalMark) : text(cell);
        printer.print(cell.isTextual() && FORMULA.matcher(text).matches() ? "'" + text : text);
      }
      printer.println();
    }

    @Override
    public void close() throws IOException {
      printer.flush();
    }
  }

  private static final class Xlsx extends SheetWriter {
    private static final int MAX_CELL_CHARS = 32_767;
    private static final int MAX_EXACT_DIGITS = 15;
    private static final int ROWS_IN_MEMORY = 1000;

    /** A column is as wide as its text, and one long claim would push the verdicts out of sight. */
    private static final int MAX_COLUMN_CHARS = 80;

    /** The start of text that a reader would take for an escaped character. */
    private static final Pattern LIKE_AN_ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private final Workbook workbook;
    private final Worksheet sheet;
    private int row;

    Xlsx(OutputStream out) {
      workbook = new Workbook(out, "factmill", null);
      sheet = workbook.newWorksheet("factmill");
      sheet.freezePane(0, 1);
    }

    @Override
    public void write(List<JsonNode> cells) throws IOException {
      for (int column = 0; column < cells.size(); column++) {
        JsonNode cell = cells.get(column);
        String text = text(cell);
        if (cell.isFloatingPointNumber()
            || (cell.isNumber() && text.length() <= MAX_EXACT_DIGITS)) {
          sheet.value(row, column, cell.numberValue());
        } else if (!text.isEmpty()) {
          String cut = StringUtils.abbreviate(text, MAX_CELL_CHARS);
          // Inline strings keep memory flat, where shared ones are all held until the end.
          sheet.inlineString(row, column, LIKE_AN_ESCAPE.matcher(cut).replaceAll("_x005F_"));
          if (row < ROWS_IN_MEMORY && text.length() > MAX_COLUMN_CHARS) {
            sheet.width(column, MAX_COLUMN_CHARS);
          }
        }
      }
      if (++row % ROWS_IN_MEMORY == 0) {
        sheet.flush();
      }
    }

    @Override
    public void close() throws IOException {
      workbook.finish();
    }
  }
}
