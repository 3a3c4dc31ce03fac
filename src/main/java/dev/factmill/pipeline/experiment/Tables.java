package dev.factmill.pipeline.experiment;

import dev.factmill.pipeline.experiment.Experiment.Cell;
import dev.factmill.pipeline.experiment.Experiment.Column;
import dev.factmill.pipeline.experiment.Ledger.Result;
import dev.factmill.report.Grid;
import dev.factmill.report.GridPage;
import dev.factmill.store.Output;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Writes the results that an experiment has so far into its folder. */
record Tables(Storage storage, Experiment experiment, Ledger ledger, Path out, boolean overwrite) {
  Grid write() throws IOException {
    Grid grid =
        new Grid(
            experiment.title(),
            experiment.profile(),
            experiment.about(),
            experiment.tables().stream().map(this::table).toList());
    write("results.csv", grid::writeCsv);
    write("results.md", file -> file.write(grid.markdown().getBytes(StandardCharsets.UTF_8)));
    write("results.html", new GridPage(grid)::write);
    return grid;
  }

  private void write(String name, Storage.Content content) throws IOException {
    try (Output output = Output.at(storage, new Path(out, name), "experiment", overwrite)) {
      output.commitFile("", content);
    }
  }

  private Grid.Table table(Experiment.Table table) {
    return new Grid.Table(
        table.heading(),
        table.columns().stream().map(c -> new Grid.Column(c.label(), c.metric().words)).toList(),
        table.cells().stream().map(cell -> row(cell, table.columns())).toList());
  }

  private Grid.Row row(Cell cell, List<Column> columns) {
    List<Grid.Figure> figures = new ArrayList<>();
    for (Column column : columns) {
      List<Result> results =
          cell.trials().stream()
              .flatMap(trial -> ledger.result(trial, column.test()).stream())
              .toList();
      figures.add(
          new Grid.Figure(
              results.stream()
                  .map(
                      result ->
                          100 * result.metrics().getOrDefault(column.metric().key(), Double.NaN))
                  .toList(),
              results.isEmpty() ? 0 : results.get(0).claims(),
              cell.published().get(figures.size())));
    }
    return new Grid.Row(cell.labels(), figures);
  }
}
