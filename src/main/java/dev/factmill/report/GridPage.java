package dev.factmill.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A grid as one HTML file that loads nothing. Each column has a plot, with the last axis along the
 * bottom and a line for each combination of the others.
 */
public record GridPage(Grid grid) {
  private static final int WIDTH = 400;
  private static final int HEIGHT = 200;
  private static final int TICKS = 4;
  private static final int LONGEST_LEVEL_LABELS = 56;
  private static final List<String> COLOURS =
      List.of(
          "#1f5fa8", "#c2570c", "#1a7046", "#8a3ffc", "#b3261e", "#007d79", "#8c6d00", "#d02670",
          "#66707b", "#1c2127");

  /** What the template draws. Lengths are in pixels, from a plot's top left corner. */
  public record Page(Grid grid, String key, List<Section> sections) {}

  /** A table, and the plots of its columns that have been run. */
  public record Section(Grid.Table table, List<Plot> plots) {}

  /** Long labels along the bottom are {@code slanted}. */
  public record Plot(
      String name,
      String axis,
      boolean slanted,
      List<Tick> left,
      List<Tick> bottom,
      List<Line> lines) {}

  /** A label on an axis. */
  public record Tick(long at, String label) {}

  /** The means, in SVG's form of points, with each seed's value and the published ones. */
  public record Line(
      String name,
      String colour,
      String means,
      List<Range> ranges,
      List<Dot> runs,
      List<Dot> published) {}

  /** From a cell's lowest value to its highest. */
  public record Range(long x, long low, long high) {}

  /** One value. */
  public record Dot(long x, long y, String value) {}

  /** From 0 to 100 at most, in round steps. */
  private record Scale(double low, double step) {
    static Scale around(DoubleSummaryStatistics values) {
      return Stream.of(1, 2, 5, 10, 20)
          .map(
              step ->
                  new Scale(
                      Math.min(100 - TICKS * step, step * Math.floor(values.getMin() / step)),
                      step))
          .filter(scale -> scale.low + TICKS * scale.step >= values.getMax())
          .findFirst()
          .orElse(new Scale(0, 100.0 / TICKS));
    }

    long y(double value) {
      return Math.round(HEIGHT * (1 - (value - low) / (TICKS * step)));
    }

    List<Tick> ticks() {
      return IntStream.rangeClosed(0, TICKS)
          .mapToDouble(n -> low + n * step)
          .mapToObj(value -> new Tick(y(value), Long.toString(Math.round(value))))
          .toList();
    }
  }

  public void write(OutputStream out) throws IOException {
    Page page = new Page(grid, Grid.KEY, grid.tables().stream().map(GridPage::section).toList());
    Html.write("report/grid", out, page);
  }

  private static Section section(Grid.Table table) {
    return new Section(
        table,
        IntStream.range(0, table.columns().size())
            .filter(c -> table.rows().stream().anyMatch(r -> !r.figures().get(c).runs().isEmpty()))
            .mapToObj(column -> plot(table, column))
            .toList());
  }

  private static Plot plot(Grid.Table table, int column) {
    List<String> axes = table.heading().axes();
    int last = axes.size() - 1;
    List<String> along =
        table.rows().stream().map(row -> row.labels().get(last)).distinct().toList();
    Scale scale =
        Scale.around(
            table.rows().stream()
                .map(row -> row.figures().get(column))
                .flatMap(f -> Stream.concat(f.runs().stream(), Stream.ofNullable(f.published())))
                .collect(Collectors.summarizingDouble(value -> value)));
    double place = (double) WIDTH / along.size();
    int count = table.rows().size() / along.size();
    List<Line> lines = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      List<Grid.Row> rows = table.rows().subList(n * along.size(), (n + 1) * along.size());
      // Lines stand a little apart, so that their ranges do not hide each other.
      double first = place * (0.5 + 0.3 * (n - (count - 1) / 2.0) / count);
      String name =
          IntStream.range(0, last)
              .mapToObj(axis -> axes.get(axis) + " " + rows.get(0).labels().get(axis))
              .collect(Collectors.joining(", "));
      List<Grid.Figure> figures = rows.stream().map(row -> row.figures().get(column)).toList();
      lines.add(line(name, COLOURS.get(n % COLOURS.size()), figures, first, place, scale));
    }
    return new Plot(
        table.columns().get(column).name(),
        axes.get(last),
        along.stream().anyMatch(label -> label.length() * along.size() > LONGEST_LEVEL_LABELS),
        scale.ticks(),
        IntStream.range(0, along.size())
            .mapToObj(i -> new Tick(Math.round((i + 0.5) * place), along.get(i)))
            .toList(),
        lines);
  }

  private static Line line(
      String name,
      String colour,
      List<Grid.Figure> figures,
      double first,
      double place,
      Scale scale) {
    List<String> means = new ArrayList<>();
    List<Range> ranges = new ArrayList<>();
    List<Dot> runs = new ArrayList<>();
    List<Dot> published = new ArrayList<>();
    for (int i = 0; i < figures.size(); i++) {
      Grid.Figure figure = figures.get(i);
      long x = Math.round(first + i * place);
      if (!figure.runs().isEmpty()) {
        means.add(x + "," + scale.y(figure.mean()));
        ranges.add(
            new Range(
                x,
                scale.y(Collections.min(figure.runs())),
                scale.y(Collections.max(figure.runs()))));
      }
      figure.runs().forEach(run -> runs.add(new Dot(x, scale.y(run), Grid.decimal(run))));
      Stream.ofNullable(figure.published())
          .forEach(value -> published.add(new Dot(x, scale.y(value), Grid.decimal(value))));
    }
    return new Line(name, colour, String.join(" ", means), ranges, runs, published);
  }
}
