package dev.factmill.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.pipeline.ModelFolder.Run;
import dev.factmill.pipeline.Recipe;
import dev.factmill.pipeline.Training;
import dev.factmill.store.Storage;
import dev.factmill.train.Calibrator;
import dev.factmill.train.RankerFitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    description = "Fine-tunes a verifier on labelled claims, in one stage or by a recipe.",
    footer = {
      "%nExamples:",
      "  factmill train --train train.jsonl --dev dev.jsonl --wiki wiki \\",
      "    --base google-bert/bert-base-multilingual-cased --out model",
      "  factmill train --recipe thesis --set data=data --out model"
    })
final class TrainCommand extends Job {
  /**
   * A ranker is judged by its probabilities, and most of its rows are NOT ENOUGH INFO by design.
   */
  private static final Config CROSS_ENCODER =
      ConfigFactory.parseString("train { best = loss, class-weights = false, held-out-share = 0 }");

  @Option(names = "--train", paramLabel = "FILE", description = "Labelled claims; may be repeated.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--dev",
      paramLabel = "FILE",
      description = "Labelled claims that choose the best checkpoint. Default: a tenth of --train.")
  @Nullable String dev;

  @Option(
      names = "--base",
      paramLabel = "M",
      description = "The model to start from: a Hugging Face name or a folder.")
  @Nullable String base;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description = "Stages to run in place of --train: a file, or the name of a shipped recipe.")
  @Nullable String recipe;

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "The model's folder.")
  String out;

  @Mixin Flag.Corpus corpus;

  @Option(
      names = "--verifier",
      paramLabel = "concat|kgat|xh",
      description = "The kind of model. Default: concat.")
  @Nullable String verifier;

  @Option(
      names = "--ranker",
      paramLabel = "features|cross-encoder",
      description = "Train a sentence ranker for retrieve.ranker, not a verifier.")
  @Nullable String ranker;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Default: one with all cores locally, and one for each task slot on a cluster.")
  @Nullable Integer workers;

  @Mixin Flag.Strict strict;

  @Mixin Flag.Compute compute;

  @Mixin Flag.Language language;

  @Mixin Flag.Layout layout;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings given, Summary summary) throws IOException {
    if (verifier != null && !verifier.matches(ranker == null ? "concat|kgat|xh" : "concat")) {
      throw new InputException(
          "--verifier must be concat, or with no --ranker kgat or xh, not '" + verifier + "'");
    }
    if (ranker != null && !ranker.matches("features|cross-encoder")) {
      throw new InputException("--ranker must be features or cross-encoder, not '" + ranker + "'");
    }
    Settings settings = given.with("train.workers", workers).with("train.verifier", verifier);
    if ("cross-encoder".equals(ranker)) {
      settings = settings.with("train.evidence", "sentences");
      settings = recipe == null ? settings.withDefaults(CROSS_ENCODER) : settings;
    }
    Training training =
        new Training(storage, settings, corpus.chosen(), out, stage -> tell(stage, summary));
    if ("features".equals(ranker)) {
      tell(training.fitRanker(rankerStages(settings)), summary);
      summary.line("The ranker is in %s", Storage.show(storage.resolve(out)));
    } else if (recipe != null && files.isEmpty() && dev == null) {
      summary.line(
          "The model is in %s", Storage.show(training.follow(Recipe.read(recipe, settings), base)));
    } else if (recipe == null && !files.isEmpty() && base != null) {
      summary.line("The model is in %s", Storage.show(training.train(files, dev, base)));
    } else {
      throw new InputException("give --train and --base, or --recipe without --train and --dev");
    }
  }

  private List<Recipe.Stage> rankerStages(Settings settings) {
    if (base != null || dev != null || (recipe == null) == files.isEmpty()) {
      throw new InputException(
          "--ranker features takes --train or --recipe, and no --base or --dev");
    }
    return recipe != null
        ? Recipe.read(recipe, settings).stages()
        : List.of(new Recipe.Stage("", files, null, null, false, settings));
  }

  private static void tell(RankerFitter.Result result, Summary summary) {
    summary.line("Fitted a ranker. Rows:");
    result.claims().forEach((fate, rows) -> summary.line("  %,9d %s", rows, fate.words()));
    summary.line(
        "  Links led to %,d gold sentences%s",
        result.goldLinks(),
        result.fittedLinks() ? "" : ", too few: links keep the bundled weights");
  }

  private static void tell(Training.Result result, Summary summary) {
    Run run = result.run();
    summary.line(
        "%s%s %,d steps%s from %s, with %s head (%s, %s)",
        result.stage().isEmpty() ? "" : "Stage " + result.stage() + ": ",
        result.unchanged() ? "Already trained" : "Trained",
        run.steps(),
        run.steps() < run.plannedSteps() ? " (stopped early)" : "",
        run.base(),
        run.newHead() ? "a new" : "its",
        run.engine(),
        run.precision());
    summary.line("  Rows:");
    run.rows().fates().forEach((fate, rows) -> summary.line("  %,9d %s", rows, fate.words()));
    if (run.rows().counterfactual() > 0) {
      summary.line("  %,9d more made as counterfactuals", run.rows().counterfactual());
    }
    summary.line("  Kept %s", run.best().describe());
    Calibrator.Fit fit = run.calibrated();
    if (fit != null) {
      summary.line(
          "  Calibrated on %,d rows: temperature %.2f, loss %.4f from %.4f",
          fit.rows(), fit.calibration().temperature(), fit.scaledLoss(), fit.loss());
      summary.line(
          "  Aggregating sentences changes their accuracy by %s ± %.3f, and is %s",
          Summary.signed(fit.aggregatorGain(), 3),
          fit.gainError(),
          fit.calibration().aggregator() == null ? "not used" : "used");
    }
  }
}
