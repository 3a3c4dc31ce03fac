package dev.factmill.cli;

import dev.factmill.base.Counted;
import dev.factmill.claims.ClaimCounts;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Flips;
import dev.factmill.claims.Label;
import dev.factmill.index.Indexer;
import dev.factmill.pipeline.Check;
import dev.factmill.pipeline.ClaimRun;
import dev.factmill.pipeline.Refresh;
import dev.factmill.report.Listed;
import dev.factmill.score.Scores;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Storage;
import dev.factmill.text.FeverText;
import dev.factmill.wiki.Changes;
import dev.factmill.wiki.Parser;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** What commands tell the user on standard output. */
record Summary(PrintWriter out) {
  private static final String MATRIX_ROW = "%-22s %16s %16s %16s";

  @SuppressWarnings("AnnotateFormatMethod")
  void line(String format, Object... values) {
    out.println(String.format(Locale.ROOT, format, values));
  }

  /** A change with its sign. One that rounds to nothing is never "-0.0". */
  static String signed(double change, int decimals) {
    double scale = Math.pow(10, decimals);
    return String.format(Locale.ROOT, "%+." + decimals + "f", Math.round(change * scale) / scale);
  }

  void wrote(Path path) {
    line("Wrote %s", Storage.show(path));
  }

  void parsed(Parser.Result result) {
    Snapshot snapshot = result.snapshot();
    Snapshot.Counts counts = snapshot.corpus().counts();
    line(
        "%s snapshot %d (%s): %s",
        result.unchanged() ? "The dump is unchanged since" : "Parsed",
        snapshot.number(),
        snapshot.corpus().language(),
        snapshot.corpus().describe());
    line(
        "  %s: %s, %s, %,d in other namespaces, %,d empty, %,d too large, %s",
        Counted.of(counts.pages(), "page"),
        Counted.of(counts.articles(), "article"),
        Counted.of(counts.redirects(), "redirect"),
        counts.otherNamespaces(),
        counts.empty(),
        counts.tooLarge(),
        Counted.of(counts.duplicates(), "duplicate"));
  }

  void indexed(Indexer.Result result) {
    line(
        "%s snapshot %d: %s in %s",
        result.unchanged() ? "The index is unchanged since" : "Indexed",
        result.snapshot().number(),
        Counted.of(result.snapshot().corpus().counts().articles(), "page"),
        Counted.of(result.shards(), "shard"));
  }

  void refreshed(Refresh.Result result) {
    parsed(result.parsed());
    Changes changes = result.changes();
    if (changes != null && result.indexed().snapshot().number() > 1) {
      line(
          "  Articles and redirects: %,d added, %,d changed, %,d moved, %,d deleted, %,d unchanged",
          changes.added(),
          changes.changed(),
          changes.moved(),
          changes.deleted(),
          changes.unchanged());
    }
    if (result.rebuilt() != null) {
      line("Rebuilt %s", result.rebuilt());
    }
    indexed(result.indexed());
  }

  void ran(ClaimRun run) {
    if (run.searched() != null) {
      line("Searched %s", run.searched());
    }
    if (run.counts() != null) {
      counts(run.counts());
    }
    files(run);
  }

  void checked(Check.Result result) {
    refreshed(result.refreshed());
    counts(result.digest().counts());
    Scores scores = result.digest().scores();
    if (scores != null) {
      scores(scores);
    }
    files(result.labelled());
    wrote(result.report());
  }

  void scores(Scores scores) {
    line("Against %s:", Counted.of(scores.claims(), "gold label"));
    scores.metrics().forEach(metric -> line("  %-20s %.4f", metric.name(), metric.value()));
  }

  void confusion(Scores scores) {
    line(MATRIX_ROW, "Gold \\ predicted", "SUPPORTS", "REFUTES", Label.NOT_ENOUGH_INFO.text());
    scores
        .confusion()
        .forEach(
            (gold, predicted) -> {
              List<Long> row = List.copyOf(predicted.values());
              line(MATRIX_ROW, "  " + gold, row.get(0), row.get(1), row.get(2));
            });
  }

  /** Each verdict with the sentence that decided it. */
  void verdicts(List<Listed> listed) {
    for (Listed row : listed) {
      Label label = row.verdict().label();
      line("%-16s %s", label.text(), row.claim().text());
      if (label != Label.NOT_ENOUGH_INFO) {
        Evidence best = row.claim().evidence().get(0);
        String page = FeverText.title(Objects.requireNonNullElse(best.page(), ""));
        line("%-16s > %s [%s]", "", best.text(), page);
      }
    }
    line("");
  }

  private void counts(ClaimCounts counts) {
    line(
        "%s, %,d of them with no evidence",
        Counted.of(counts.claims(), "claim"), counts.withoutEvidence());
    if (counts.supports() + counts.refutes() + counts.notEnoughInfo() > 0) {
      for (Label label : Label.values()) {
        line("  %-20s %,d", label.text(), counts.labelled(label));
      }
    }
  }

  private void files(ClaimRun run) {
    ClaimRun.Relabelled relabelled = run.relabelled();
    if (relabelled != null) {
      Flips.Counts counts = relabelled.flips().counts();
      line("The model ran for %,d of %s", relabelled.asked(), Counted.of(run.claims(), "claim"));
      line(
          "Against the previous verdicts: %,d flipped, %,d the same, %,d with none",
          counts.flipped(), counts.same(), counts.unmatched());
      wrote(relabelled.flipped());
    }
    if (run.rejected() > 0) {
      line(
          "Bad rows rejected: %,d; their lines and causes are in %s",
          run.rejected(), Storage.show(run.rejectedRows()));
    }
    run.notes().forEach(note -> line("%s", note));
    for (Path output : run.outputs()) {
      if (run.counts() == null) {
        line("%s is up to date (%s)", Storage.show(output), Counted.of(run.claims(), "claim"));
      } else {
        wrote(output);
      }
    }
  }
}
