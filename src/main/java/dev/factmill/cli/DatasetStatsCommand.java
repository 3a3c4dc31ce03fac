package dev.factmill.cli;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.datasets.ClaimStats;
import dev.factmill.datasets.Target;
import dev.factmill.datasets.WikiStats;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stats",
    description = "Counts labels, use of linked pages, poor abstracts and wrongly decoded text.",
    footer = {
      "%nExamples:",
      "  factmill dataset stats train.jsonl --mend mended.jsonl",
      "  factmill dataset stats --wiki wiki"
    })
final class DatasetStatsCommand extends DatasetCommand.Part {
  @Option(names = "--wiki", paramLabel = "DIR", description = "A wiki, in place of claims.")
  @Nullable String wiki;

  @Option(
      names = "--mend",
      paramLabel = "PATH",
      description = "Write a copy in which wrongly decoded text is mended, where that is exact.")
  @Nullable String mend;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    if ((wiki == null) == fileNames().isEmpty()) {
      throw new InputException("name files of claims, or a wiki with --wiki, but not both");
    }
    if (wiki != null) {
      WikiFolder folder = WikiFolder.at(storage, wiki);
      int shortBelow = settings.integer("dataset.short-abstract", 1, Integer.MAX_VALUE);
      if (mend != null) {
        WikiStats.mend(folder, Target.of(storage, mend, settings));
      }
      WikiStats stats = WikiStats.of(folder, shortBelow);
      figures.tell(stats, summary, () -> describe(stats, summary));
    } else {
      List<RowFile> files = files(storage, settings);
      if (mend != null) {
        ClaimStats.mend(files, Target.of(storage, mend, settings));
      }
      ClaimStats stats = ClaimStats.of(files);
      figures.tell(stats, summary, () -> describe(stats, summary));
    }
  }

  private void describe(WikiStats stats, Summary summary) {
    summary.line(
        "Snapshot %d: %,d articles, %,d sentences",
        stats.snapshot(), stats.articles(), stats.sentences());
    summary.line(
        "%,d abstracts are under %d characters, and %,d repeat another",
        stats.shortAbstracts(), stats.shortBelow(), stats.repeatedAbstracts());
    misdecoded("pages", stats.mendable(), stats.damaged(), summary);
  }

  private void describe(ClaimStats stats, Summary summary) {
    summary.line(
        "%,d rows: %,d distinct claims, %,d source pages, %,d generated",
        stats.rows(), stats.distinctClaims(), stats.entities(), stats.generated());
    summary.line(
        "%-16s %9s %7s %17s %14s", "", "Rows", "Share", "No evidence text", "Several pages");
    stats
        .labels()
        .forEach(
            (label, counts) ->
                summary.line(
                    "%-16s %,9d %6.1f%% %,17d %,14d",
                    label,
                    counts.rows(),
                    100.0 * counts.rows() / stats.rows(),
                    counts.withoutEvidenceText(),
                    counts.severalPages()));
    summary.line(
        "Dictionary use: %.1f%% of the verifiable rows name a page beyond their source",
        100 * stats.dictionaryUse());
    misdecoded("rows", stats.mendable(), stats.damaged(), summary);
  }

  private void misdecoded(String what, long mendable, long damaged, Summary summary) {
    summary.line(
        "Wrongly decoded text: %,d %s that --mend restores, and %,d that it cannot restore in full",
        mendable, what, damaged);
    if (mend != null) {
      summary.line("Wrote %s", mend);
    }
  }
}
