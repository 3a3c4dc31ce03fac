package dev.factmill.pipeline.experiment;

import dev.factmill.pipeline.Recipe;
import dev.factmill.report.Grid;
import java.util.List;
import java.util.Map;

/** One profile of an experiment's file, with every cell and seed spelt out. */
public record Experiment(String title, String about, String profile, List<Table> tables) {
  /** A cell for each combination of its axes' values, the last axis changing fastest. */
  public record Table(Grid.Heading heading, List<Column> columns, List<Cell> cells) {}

  /** One metric on the test of that place in a trial's list. */
  public record Column(int test, String label, Metric metric) {}

  /**
   * A row of a table.
   *
   * @param labels one for each axis
   * @param published percentages, by the place of their column
   */
  public record Cell(List<String> labels, Map<Integer, Double> published, List<Trial> trials) {}

  /** What answers a cell's tests. */
  public enum Subject {
    /** The last stage's. */
    MODEL,
    /** Fitted on the last stage's files. */
    TF_IDF,
    /** There are no stages, and the evidence itself is scored. */
    RETRIEVAL
  }

  /**
   * A cell with one seed.
   *
   * @param cell its table's name and its labels
   * @param tests each has one file, and its label for a name
   */
  public record Trial(
      String cell, int seed, Subject subject, Recipe recipe, List<Recipe.Stage> tests) {}

  public List<Trial> trials() {
    return tables.stream()
        .flatMap(table -> table.cells().stream())
        .flatMap(cell -> cell.trials().stream())
        .toList();
  }
}
