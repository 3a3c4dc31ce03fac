package dev.factmill.cli;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.pipeline.Audit;
import dev.factmill.pipeline.Audit.Condition;
import dev.factmill.pipeline.AuditScore;
import dev.factmill.store.Storage;
import java.io.File;
import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description =
        "Shows whether a model reads its evidence: its accuracy on standard, symmetric and"
            + " anonymised claims, and with the evidence removed or swapped.",
    footer = {
      "%nExample: factmill audit --model model --claims dev.jsonl --wiki wiki",
      "With FEVER's sets in a folder: factmill audit --model model --set data=FOLDER"
    })
final class AuditCommand extends Job {
  private static final String ROW = "%-17s %9s %9s %9s %16s %11s";

  @Mixin Flag.Model model;

  @Option(
      names = "--claims",
      paramLabel = "FILE",
      description = "Labelled claims, with their own evidence unless there is a wiki or a dump.")
  @Nullable String claims;

  @Mixin Flag.Corpus corpus;

  @Option(
      names = "--symmetric",
      paramLabel = "FILE",
      description = "Labelled pairs whose claim alone does not give the label.")
  @Nullable String symmetric;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description =
          "For temporary files. On a cluster it must be shared; default: the current one.")
  @Nullable String work;

  @Mixin Flag.Figures figures;

  @Mixin Flag.Language language;

  @Mixin Flag.Layout layout;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Map<Condition, AuditScore> scores =
        Audit.run(storage, settings, data(settings), EnumSet.allOf(Condition.class), work(storage));
    Map<String, AuditScore> named = new LinkedHashMap<>();
    scores.forEach((condition, score) -> named.put(condition.key(), score));
    figures.tell(named, summary, () -> describe(scores, summary));
  }

  private void describe(Map<Condition, AuditScore> scores, Summary summary) {
    summary.line(ROW, "", "Claims", "Asked", "Accuracy", "NOT ENOUGH INFO", "Two labels");
    for (Condition condition : Condition.values()) {
      String name = StringUtils.capitalize(condition.key().replace('_', ' '));
      AuditScore score = scores.get(condition);
      if (score == null) {
        summary.line("%-17s not measured: %s", name, whyNot(condition));
      } else {
        summary.line(
            ROW,
            name,
            score.claims(),
            score.asked(),
            share(score.accuracy()),
            share(score.notEnoughInfo()),
            share(score.twoLabelAccuracy()));
      }
    }
    AuditScore anonymised = scores.get(Condition.ANONYMISED);
    if (anonymised != null) {
      summary.line(
          "Names were hidden in %s of the %d claims; the rest name none of their evidence pages.",
          String.valueOf(anonymised.hidden()), anonymised.claims());
    }
    summary.line(
        """

        A model that reads keeps its accuracy on symmetric and anonymised claims. With the
        evidence removed or swapped it says NOT ENOUGH INFO, and its choice between the other
        two labels falls towards chance. Claims that it was not asked are NOT ENOUGH INFO.""");
  }

  private Audit.Data data(Settings settings) {
    if (claims == null && corpus.isGiven()) {
      throw new InputException("--wiki and --dump are searched for --claims; add that file");
    }
    if (claims != null || symmetric != null) {
      return new Audit.Data(claims, corpus.chosen(), symmetric);
    }
    return settings
        .optionalText("data")
        .map(Audit.Data::under)
        .orElseThrow(
            () ->
                new InputException(
                    "give labelled claims with --claims or --symmetric, or FEVER's sets with"
                        + " --set data=FOLDER"));
  }

  private Path work(Storage storage) throws IOException {
    if (work == null && Sparks.isLocal()) {
      return new Path(new File(System.getProperty("java.io.tmpdir")).toURI());
    }
    return storage.resolve(work == null ? "." : work);
  }

  private String whyNot(Condition condition) {
    if (condition == Condition.SYMMETRIC) {
      return "add --symmetric";
    }
    if (claims == null && symmetric != null) {
      return "add --claims";
    }
    return condition == Condition.ANONYMISED
        ? "no claim names one of its evidence pages"
        : "the claims have one subject";
  }

  private static String share(@Nullable Double share) {
    return share == null ? "" : String.format(Locale.ROOT, "%.4f", share);
  }
}
