package dev.factmill.pipeline.experiment;

import static dev.factmill.pipeline.ConfFile.section;
import static dev.factmill.pipeline.ConfFile.text;
import static dev.factmill.pipeline.ConfFile.without;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException.BadValue;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.pipeline.ConfFile;
import dev.factmill.pipeline.experiment.Experiment.Cell;
import dev.factmill.pipeline.experiment.Experiment.Column;
import dev.factmill.pipeline.experiment.Experiment.Subject;
import dev.factmill.pipeline.experiment.Experiment.Table;
import dev.factmill.pipeline.experiment.Experiment.Trial;
import dev.factmill.report.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an experiment, and refuses keys that it does not know. */
public final class ExperimentFile {
  private static final int MAX_CELLS = 10_000;
  private static final int MAX_SEEDS = 100;

  /** A choice of one value on each axis so far, and what those values set. */
  private record Point(List<String> labels, Config changes) {
    Point then(Point next) {
      return new Point(
          Stream.concat(labels.stream(), next.labels.stream()).toList(),
          next.changes.withFallback(changes));
    }

    String name() {
      return String.join(", ", labels);
    }
  }

  private final Config file;
  private final String profile;
  private final int seeds;
  private final Settings settings;

  private ExperimentFile(Config file, String profile, @Nullable Integer seeds, Settings settings) {
    this.file = file;
    this.profile = profile;
    this.seeds = seeds != null ? seeds : file.hasPath("seeds") ? file.getInt("seeds") : 3;
    this.settings = settings.withDefaults(file.withOnlyPath("data"));
    if (this.seeds < 1 || this.seeds > MAX_SEEDS) {
      throw new InputException(
          "seeds must be from 1 to %d, not %d".formatted(MAX_SEEDS, this.seeds));
    }
  }

  /**
   * Reads a file, or else the shipped experiment of that name.
   *
   * @param seeds null for as many as the file says
   */
  public static Experiment read(
      String fileOrName, String profile, @Nullable Integer seeds, Settings settings) {
    return ConfFile.EXPERIMENT.read(
        fileOrName,
        settings,
        file ->
            new ExperimentFile(Profiles.choose(file, profile), profile, seeds, settings).read());
  }

  private Experiment read() {
    requireOnly(file, "title about seeds data parts cell tests metrics tables");
    Set<String> names = new HashSet<>();
    List<Table> tables = new ArrayList<>();
    for (Config table : items(file, "tables")) {
      requireOnly(table, "name title about cell axes tests metrics published");
      if (!names.add(table.getString("name"))) {
        throw new BadValue(table.origin(), "name", "two tables have it");
      }
      tables.add(table(table));
    }
    return new Experiment(file.getString("title"), prose(file), profile, tables);
  }

  private Table table(Config own) {
    Config table = own.withFallback(without(file, "title", "about"));
    String name = table.getString("name");
    List<String> axes = new ArrayList<>();
    List<Point> points = List.of(new Point(List.of(), section(table, "cell")));
    for (Config axis : items(table, "axes")) {
      axes.add(axis.getString("name"));
      List<Point> values = values(axis);
      if ((long) points.size() * values.size() > MAX_CELLS) {
        throw new BadValue(axis.origin(), "values", "a table has at most " + MAX_CELLS + " cells");
      }
      points = points.stream().flatMap(point -> values.stream().map(point::then)).toList();
    }
    List<? extends Config> tests = items(table, "tests");
    List<Column> columns = columns(table, tests);
    Config published = section(table, "published");
    Set<String> unclaimed = new HashSet<>(published.root().keySet());
    List<Cell> cells = new ArrayList<>();
    for (Point point : points) {
      List<Trial> trials =
          Trials.of(name + ": " + point.name(), point.changes, tests, seeds, settings);
      requireFitting(trials.get(0), columns);
      unclaimed.remove(point.name());
      cells.add(new Cell(point.labels, figures(published, point.name(), columns.size()), trials));
    }
    // Another profile may well have left a cell out.
    if (profile.equals(Profiles.FULL) && !unclaimed.isEmpty()) {
      throw new BadValue(published.origin(), "published", "no cell is called " + unclaimed);
    }
    String title = Objects.requireNonNullElse(text(table, "title"), name);
    return new Table(new Grid.Heading(name, title, prose(table), axes), columns, cells);
  }

  /** Values of the one setting that the axis names, or objects with a label. */
  private static List<Point> values(Config axis) {
    requireOnly(axis, "name set values");
    List<Point> values = new ArrayList<>();
    if (axis.hasPath("set")) {
      for (ConfigValue value : axis.getList("values")) {
        Config changes = ConfigFactory.empty().withValue(axis.getString("set"), value);
        values.add(new Point(List.of(changes.getString(axis.getString("set"))), changes));
      }
    } else {
      for (Config value : axis.getConfigList("values")) {
        values.add(new Point(List.of(value.getString("label")), value.withoutPath("label")));
      }
    }
    if (values.isEmpty() || values.stream().map(Point::name).distinct().count() < values.size()) {
      throw new BadValue(axis.origin(), "values", "an axis needs some, and no two alike");
    }
    return values;
  }

  private static List<Column> columns(Config table, List<? extends Config> tests) {
    List<Column> columns = new ArrayList<>();
    for (int place = 0; place < tests.size(); place++) {
      Config test = tests.get(place);
      Config source = test.hasPath("metrics") ? test : table;
      List<Metric> all = List.of(Metric.values());
      List<String> known = all.stream().map(Metric::key).toList();
      for (String key :
          source.hasPath("metrics") ? source.getStringList("metrics") : List.of("accuracy")) {
        if (!known.contains(key)) {
          throw new BadValue(
              source.getValue("metrics").origin(), "metrics", "choose from " + known);
        }
        columns.add(new Column(place, test.getString("label"), all.get(known.indexOf(key))));
      }
    }
    return columns;
  }

  private static void requireFitting(Trial trial, List<Column> columns) {
    for (Column column : columns) {
      if (column.metric().isOfEvidence() != (trial.subject() == Subject.RETRIEVAL)) {
        throw new InputException(
            "%s has no %s: cells with stages have metrics of verdicts, and those without of evidence"
                .formatted(trial.cell(), column.metric().key()));
      }
    }
  }

  private static Map<Integer, Double> figures(Config published, String cell, int columns) {
    ConfigValue listed = published.root().get(cell);
    if (listed == null) {
      return Map.of();
    }
    if (!(listed instanceof ConfigList list) || list.size() != columns) {
      throw new BadValue(
          listed.origin(), cell, "list %d figures, or null for none".formatted(columns));
    }
    Map<Integer, Double> figures = new HashMap<>();
    for (int column = 0; column < columns; column++) {
      if (list.get(column).valueType() != ConfigValueType.NULL) {
        figures.put(column, list.get(column).atKey("published").getDouble("published"));
      }
    }
    return figures;
  }

  private static List<? extends Config> items(Config config, String key) {
    if (config.getList(key).isEmpty()) {
      throw new BadValue(config.getList(key).origin(), key, "the list is empty");
    }
    return config.getConfigList(key);
  }

  private static String prose(Config config) {
    return Objects.requireNonNullElse(text(config, "about"), "").strip().replaceAll("\\s+", " ");
  }

  private static void requireOnly(Config config, String keys) {
    ConfFile.requireAmong(config, List.of(keys.split(" ", -1)));
  }
}
