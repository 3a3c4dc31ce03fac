package dev.factmill.cli;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dataset",
    description = "Counts, compares, splits, probes and translates labelled claims.",
    footer = "%nExample: factmill dataset stats train.jsonl",
    subcommands = {
      DatasetStatsCommand.class,
      DatasetAgreementCommand.class,
      DatasetSplitCommand.class,
      DatasetCuesCommand.class,
      DatasetTranslateCommand.class
    })
final class DatasetCommand {
  /** What its commands share: files of claims in, and figures out, in words or as JSON. */
  abstract static class Part extends Job {
    @Parameters(paramLabel = "FILE", description = "Claims, in any layout that label reads.")
    List<String> unnamed = new ArrayList<>();

    @Option(names = "--claims", paramLabel = "FILE", description = "The same; may be repeated.")
    List<String> named = new ArrayList<>();

    @Mixin Flag.Figures figures;

    @Mixin Flag.Layout layout;

    List<String> fileNames() {
      return Stream.concat(named.stream(), unnamed.stream()).toList();
    }

    List<RowFile> files(Storage storage, Settings settings) throws IOException {
      List<RowFile> files = new ArrayList<>();
      for (String name : fileNames()) {
        files.add(ClaimsFile.at(storage, name, settings));
      }
      if (files.isEmpty()) {
        throw new InputException("name a file of claims");
      }
      return files;
    }
  }
}
