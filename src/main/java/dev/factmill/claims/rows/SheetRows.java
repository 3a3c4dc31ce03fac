package dev.factmill.claims.rows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.claims.rows.Cells.Line;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows under a spreadsheet's header, which is the first line that names the key column. */
final class SheetRows implements RowReader {
  static final int HEADER_WITHIN_LINES = 50;

  private static final Pattern PLAIN_INTEGER = Pattern.compile("0|[1-9]\\d{0,17}");

  private final RowFile file;
  private final Cells cells;
  private final Deque<Line> readAhead = new ArrayDeque<>();
  private final Line header;
  private final int width;
  private final List<String> names = new ArrayList<>();

  SheetRows(RowFile file, Cells cells) throws IOException {
    this.file = file;
    this.cells = cells;
    header = findHeader();
    Optional<String> fault = TextInput.faultIn(String.join("", header.cells()), file);
    if (fault.isPresent()) {
      throw file.fault(header.number(), fault.get());
    }
    for (String cell : header.cells()) {
      String name = StringUtils.defaultIfEmpty(Columns.trim(cell), unnamed(names.size()));
      if (names.contains(name) && namesKeyColumn(List.of(name), file)) {
        throw file.fault(header.number(), "two columns are named '" + name + "'");
      }
      while (names.contains(name)) {
        name += "_" + (names.size() + 1);
      }
      names.add(name);
    }
    width = names.size() + (rowsEndInSeparator() ? 1 : 0);
  }

  static boolean namesKeyColumn(List<String> cells, RowFile file) {
    return cells.stream()
        .anyMatch(cell -> file.keyColumns().stream().anyMatch(key -> Columns.matches(cell, key)));
  }

  /** Whether a line of text would be a header under one of the usual separators. */
  static boolean isHeaderLine(String text, RowFile file) {
    return namesKeyColumn(List.of(StringUtils.split(text, CsvCells.SEPARATORS + '"')), file);
  }

  @Override
  public @Nullable RawRow next() throws IOException {
    while (true) {
      Line line = readAhead.isEmpty() ? cells.next() : readAhead.remove();
      if (line == null) {
        return null;
      }
      // Files that were joined repeat their header.
      if (line.filled() > 0 && !line.cells().equals(header.cells())) {
        return row(line);
      }
    }
  }

  @Override
  public void close() throws IOException {
    cells.close();
  }

  private RawRow row(Line line) {
    String text = String.join("\t", line.cells());
    Optional<String> fault =
        TextInput.faultIn(text, file).or(() -> Optional.ofNullable(line.fault()));
    if (fault.isPresent()) {
      return RawRow.faulty(line.number(), text, fault.get());
    }
    if (!cells.isGrid() && line.cells().size() > width) {
      return RawRow.faulty(
          line.number(),
          text,
          "more cells than the header's %d; quote text that holds the separator".formatted(width));
    }
    ObjectNode fields = Json.MAPPER.createObjectNode();
    for (int i = 0; i < Math.max(names.size(), line.cells().size()); i++) {
      String cell = i < line.cells().size() ? line.cells().get(i) : "";
      boolean named = i < names.size() && !header.cells().get(i).isBlank();
      if (named || !cell.isEmpty()) {
        String name = i < names.size() ? names.get(i) : unnamed(i);
        fields.set(name, value(name, cell, line.numeric().contains(i)));
      }
    }
    return RawRow.of(line.number(), fields);
  }

  private static String unnamed(int position) {
    return "column_" + (position + 1);
  }

  /** In a text file all cells are text, but FEVER's predictions have whole numbers for ids. */
  private JsonNode value(String column, String cell, boolean numeric) {
    if ((numeric || Columns.matches(column, "id")) && PLAIN_INTEGER.matcher(cell).matches()) {
      return LongNode.valueOf(Long.parseLong(cell));
    }
    return numeric
        ? DecimalNode.valueOf(new BigDecimal(cell))
        : TextNode.valueOf(cells.isGrid() ? cell : SheetWriter.unguard(cell));
  }

  /** Some programs end every row, but not the header, with a separator. */
  private boolean rowsEndInSeparator() {
    List<Line> rows = readAhead.stream().filter(line -> line.filled() > 0).toList();
    return rows.size() > 1
        && rows.stream()
            .map(Line::cells)
            .allMatch(row -> row.size() == names.size() + 1 && row.get(names.size()).isBlank());
  }

  private Line findHeader() throws IOException {
    while (readAhead.size() < HEADER_WITHIN_LINES) {
      Line line = cells.next();
      if (line == null) {
        break;
      }
      readAhead.add(line);
    }
    List<Line> candidates = readAhead.stream().filter(this::mayBeHeader).toList();
    if (candidates.isEmpty()) {
      throw noHeader();
    }
    // A lone cell above a wider header is the sheet's title.
    Line found =
        candidates.stream().filter(line -> line.filled() > 1).findFirst().orElse(candidates.get(0));
    readAhead.removeIf(line -> line.number() <= found.number());
    return found;
  }

  /** Under a line as wide as its own, a word such as "text" is data and not a column's name. */
  private boolean mayBeHeader(Line line) {
    return namesKeyColumn(line.cells(), file)
        && (line.cells().stream().anyMatch(cell -> Columns.matches(cell, file.keyColumns().get(0)))
            || readAhead.stream()
                .noneMatch(
                    above -> above.number() < line.number() && above.filled() >= line.filled()));
  }

  private InputException noHeader() {
    Optional<Line> first = readAhead.stream().filter(line -> line.filled() > 0).findFirst();
    if (first.isEmpty()) {
      return file.fault("the file is empty");
    }
    String text = String.join(", ", first.get().cells());
    return file.fault(
        first.get().number(),
        TextInput.faultIn(text, file)
            .orElse(
                "no header with a '%s' column (this line is '%s'); add one, or use --claim-column"
                    .formatted(file.keyColumns().get(0), StringUtils.abbreviate(text, 80))));
  }
}
