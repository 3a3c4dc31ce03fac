package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.datasets.Split;
import dev.factmill.datasets.Target;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "split",
    description = "Makes train, dev and test files that share no claim and no source page.",
    footer = "%nExample: factmill dataset split anna.jsonl bo.jsonl --out data")
final class DatasetSplitCommand extends DatasetCommand.Part {
  private static final String ROW = "%-12s %9s %9s %9s %9s %16s";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for train.jsonl, dev.jsonl, test.jsonl and ties.jsonl.")
  String out;

  @Option(names = "--seed", paramLabel = "N", description = "Another one gives another split.")
  @Nullable Integer seed;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Split.Options options = Split.Options.from(settings.with("dataset.seed", seed));
    Split split = Split.run(files(storage, settings), Target.of(storage, out, settings), options);
    figures.tell(split, summary, () -> describe(split, summary));
  }

  private void describe(Split split, Summary summary) {
    summary.line(
        "%,d rows, of which %,d repeat a claim; a majority settled %,d disputed claims",
        split.rows(), split.duplicates(), split.outvoted());
    summary.line(ROW, "", "Claims", "Entities", "SUPPORTS", "REFUTES", "NOT ENOUGH INFO");
    split
        .parts()
        .forEach(
            (name, size) -> {
              List<Object> cells =
                  new ArrayList<>(List.of(name + ".jsonl", size.claims(), size.entities()));
              size.labels().values().forEach(n -> cells.add(name.equals(Split.TIES) ? "-" : n));
              summary.line(ROW, cells.toArray());
            });
    if (split.unsourced() > 0) {
      summary.line(
          "%,d claims name no page, so their subjects may be in several files", split.unsourced());
    }
    summary.line("Wrote them to %s", out);
  }
}
