package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.score.Scorer;
import dev.factmill.store.Storage;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "score",
    description = "Scores predictions as the official FEVER scorer does, and adds macro F1.",
    footer = "%nExample: factmill score --gold dev.jsonl --predictions verdicts.jsonl")
final class ScoreCommand extends Job {
  @Option(names = "--gold", required = true, paramLabel = "FILE", description = "Labelled claims.")
  String gold;

  @Option(
      names = "--predictions",
      required = true,
      paramLabel = "FILE",
      description = "Verdicts on those claims.")
  String predictions;

  @Mixin Flag.Figures figures;

  @Mixin Flag.Layout layout;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Scorer.Result result =
        Scorer.run(
            ClaimsFile.at(storage, gold, settings),
            ClaimsFile.ofVerdicts(storage, predictions),
            Scorer.Options.from(settings));
    if (result.pairedByPosition()) {
      spec.commandLine()
          .getErr()
          .println("The gold file has no usable ids, so rows were paired by position.");
    }
    figures.tell(
        result.scores(),
        summary,
        () -> {
          summary.scores(result.scores());
          summary.confusion(result.scores());
        });
  }
}
