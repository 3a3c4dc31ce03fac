package dev.factmill.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.claims.rows.OutputFormat;
import dev.factmill.claims.rows.SheetWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An experiment's tables, with the published figures beside its own. All are percentages. */
public record Grid(String title, String profile, String about, List<Table> tables) {
  static final String KEY =
      "Percent: the mean of a cell's seeds ± their standard deviation, and in brackets the"
          + " published figure. A dash has not been run.";

  /** What is known of a table before any of it has been run. */
  public record Heading(String name, String title, String about, List<String> axes) {}

  /** A row has a label for each axis and a figure for each column. */
  public record Table(Heading heading, List<Column> columns, List<Row> rows) {
    public List<String> header() {
      return Stream.of(
              heading.axes().stream(), columns.stream().map(Column::name), Stream.of("Runs"))
          .flatMap(names -> names)
          .toList();
    }
  }

  /** One metric on one test. */
  public record Column(String test, String metric) {
    public String name() {
      return test + ": " + metric;
    }
  }

  /** One cell of the grid. */
  public record Row(List<String> labels, List<Figure> figures) {
    /** What stands under the table's header. */
    public List<String> texts() {
      int runs = figures.stream().mapToInt(figure -> figure.runs().size()).min().orElse(0);
      return Stream.of(labels.stream(), figures.stream().map(Figure::text), Stream.of("" + runs))
          .flatMap(texts -> texts)
          .toList();
    }
  }

  /**
   * A value for each seed that has been run.
   *
   * @param claims those that the test scored
   */
  public record Figure(List<Double> runs, long claims, @Nullable Double published) {
    double mean() {
      return runs.stream().mapToDouble(run -> run).average().orElse(Double.NaN);
    }

    /** The sample's, which one run does not have. */
    double deviation() {
      double mean = mean();
      double squares = runs.stream().mapToDouble(run -> (run - mean) * (run - mean)).sum();
      return runs.size() < 2 ? Double.NaN : Math.sqrt(squares / (runs.size() - 1));
    }

    String text() {
      return (runs.isEmpty() ? "–" : decimal(mean()))
          + (runs.size() < 2 ? "" : " ± " + decimal(deviation()))
          + (published == null ? "" : " (" + decimal(published) + ")");
    }
  }

  public String markdown() {
    StringBuilder text = new StringBuilder("# %s (%s)\n\n".formatted(plain(title), plain(profile)));
    text.append(paragraph(about)).append(KEY).append('\n');
    for (Table table : tables) {
      text.append("\n## ").append(plain(table.heading().title())).append("\n\n");
      text.append(paragraph(table.heading().about())).append(line(table.header()));
      text.append("|---".repeat(table.header().size())).append("|\n");
      table.rows().forEach(row -> text.append(line(row.texts())));
    }
    return text.toString();
  }

  /** A row for each figure; see {@code data-schema/experiment.md}. */
  public void writeCsv(OutputStream out) throws IOException {
    String header = "table cell test metric claims runs mean deviation values published";
    try (SheetWriter csv =
        SheetWriter.open(OutputFormat.CSV, out, List.of(header.split(" ", -1)))) {
      for (Table table : tables) {
        for (Row row : table.rows()) {
          for (int i = 0; i < table.columns().size(); i++) {
            csv.write(cells(table, row, table.columns().get(i), row.figures().get(i)));
          }
        }
      }
    }
  }

  static String decimal(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }

  private static List<JsonNode> cells(Table table, Row row, Column column, Figure figure) {
    return Stream.of(
            table.heading().name(),
            String.join(", ", row.labels()),
            column.test(),
            column.metric(),
            figure.runs().isEmpty() ? "" : figure.claims(),
            figure.runs().size(),
            exact(figure.mean()),
            exact(figure.deviation()),
            figure.runs().stream().map(Grid::exact).collect(Collectors.joining(" ")),
            figure.published() == null ? "" : decimal(figure.published()))
        .map(Json.MAPPER::<JsonNode>valueToTree)
        .toList();
  }

  private static String exact(double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.3f", value);
  }

  private static String paragraph(String text) {
    return text.isEmpty() ? "" : plain(text) + "\n\n";
  }

  private static String line(List<String> cells) {
    return cells.stream().map(Grid::plain).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  /** Text that Markdown shows as it is. */
  private static String plain(String text) {
    return text.replaceAll("[\\\\|<`*_\\[&]", "\\\\$0").replaceAll("\\p{Cntrl}+", " ");
  }
}
