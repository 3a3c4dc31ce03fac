package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.datasets.Agreement;
import dev.factmill.datasets.Target;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "agreement",
    description = "Gives Fleiss' kappa, Krippendorff's alpha and the claims that are disputed.",
    footer = "%nExample: factmill dataset agreement anna.jsonl bo.jsonl --out disputed.csv")
final class DatasetAgreementCommand extends DatasetCommand.Part {
  private static final int MOST_SHOWN = 20;

  @Option(names = "--out", paramLabel = "PATH", description = "A file for the disputed claims.")
  @Nullable String out;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    List<RowFile> files = files(storage, settings);
    Agreement agreement = Agreement.of(files);
    if (out != null) {
      agreement.writeDisputed(files, Target.of(storage, out, settings));
    }
    figures.tell(agreement, summary, () -> describe(agreement, summary));
  }

  private void describe(Agreement agreement, Summary summary) {
    summary.line(
        "%,d rows (%,d replaced by later ones) on %,d claims, of which %,d have several annotators",
        agreement.rows(), agreement.relabelled(), agreement.claims(), agreement.sharedClaims());
    agreement.annotators().forEach((name, claims) -> summary.line("  %,9d by %s", claims, name));
    summary.line("Observed agreement    %.4f", agreement.observed());
    if (agreement.fleissKappa() == null) {
      summary.line("Kappa and alpha are undefined: the shared claims all have one label");
    } else {
      summary.line("Fleiss' kappa         %.4f", agreement.fleissKappa());
      summary.line(
          "Krippendorff's alpha  %.4f", Objects.requireNonNull(agreement.krippendorffAlpha()));
    }
    summary.line("Disputed claims: %,d", agreement.disputed().size());
    for (Agreement.Ratings claim : agreement.disputed().stream().limit(MOST_SHOWN).toList()) {
      summary.line("  %s", claim.claim().replaceAll("\\p{Cntrl}+", " "));
      claim.labels().forEach((name, label) -> summary.line("    %-16s %s", label, name));
    }
    if (out != null) {
      summary.line("Wrote %s", out);
    } else if (agreement.disputed().size() > MOST_SHOWN) {
      summary.line("  These are the first %d; --out writes them all", MOST_SHOWN);
    }
  }
}
