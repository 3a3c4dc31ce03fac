package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.store.Storage;
import dev.factmill.text.DanishModels;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "train-danish",
    description = "Rebuilds the bundled Danish OpenNLP models from the UD Danish treebank.",
    footer = "%nExample: factmill train-danish --treebank ud-danish-ddt --out models")
final class TrainDanishCommand extends Job {
  @Option(
      names = "--treebank",
      required = true,
      paramLabel = "DIR",
      description = "See docs/languages.md.")
  Path treebank;

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "For the two models.")
  Path out;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    DanishModels.Scores scores = DanishModels.train(treebank, out);
    summary.line(
        "On the test split: sentence F1 %.3f, tag accuracy %.3f",
        scores.sentenceF1(), scores.tagAccuracy());
  }
}
