package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.pipeline.Distillation;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.train.Examination;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "distil",
    description = "Makes a verifier faster on claims like yours: a small student answers first.",
    footer = "%nExample: factmill distil --wiki wiki --claims sample.csv --out fast")
final class DistilCommand extends Job {
  @Mixin Flag.Claims claims;

  @Option(
      names = "--dev",
      paramLabel = "FILE",
      description =
          "Labelled claims, to measure the loss of accuracy on. Default: some of --claims.")
  @Nullable String dev;

  @Option(
      names = "--wiki",
      paramLabel = "DIR",
      description = "Where to find evidence. Default: the claims bring their own.")
  @Nullable String wiki;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to give to --model afterwards.")
  String out;

  @Mixin Flag.Model model;
  @Mixin Flag.Language language;
  @Mixin Flag.Strict strict;
  @Mixin Flag.Layout layout;
  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Distillation.Result result =
        new Distillation(storage, settings, out)
            .run(claims.file, dev, wiki == null ? null : WikiFolder.at(storage, wiki));
    Examination heldOut = result.heldOut();
    summary.line(
        "Distilled a student of %d layers from %,d claims (%,d pairs) in %.0f s",
        result.layers(), result.claims(), result.pairs(), result.seconds());
    if (result.rejected() > 0) {
      summary.line(
          "  %,d rows were rejected; see %s/student/rejected.jsonl", result.rejected(), out);
    }
    summary.line(
        "  It answers %.1f%% of %,d held-out claims, and the teacher the rest",
        100 * heldOut.answered(), heldOut.claims());
    summary.line(
        "  %.1f%% of the verdicts change, and accuracy by %s points, going by %s",
        100 * heldOut.disagreement(),
        Summary.signed(-100 * heldOut.loss(), 1),
        heldOut.byGold() ? "their labels" : "the teacher's probabilities");
    if (result.paysAfter() == null) {
      summary.line("  It saves no time; give it more claims, or --dev, or raise distil.max-loss");
    } else {
      summary.line(
          "  The model's work is %.1f times as fast, which pays after about %,d claims",
          heldOut.speedUp(), result.paysAfter());
    }
    summary.line("The model is in %s", out);
  }
}
