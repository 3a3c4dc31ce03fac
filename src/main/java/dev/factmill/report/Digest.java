package dev.factmill.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimCounts;
import dev.factmill.claims.Label;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.claims.rows.RawRow;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.claims.rows.RowReader;
import dev.factmill.score.Gold;
import dev.factmill.score.Scorer;
import dev.factmill.score.Scores;
import dev.factmill.score.Tally;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a report needs of a file of verdicts, from one pass on the driver in bounded memory. */
public final class Digest {
  /** How to score, and the most claims to list. */
  public record Options(Scorer.Options scoring, int maxListed) {
    public static Options from(Settings settings) {
      return new Options(
          Scorer.Options.from(settings), settings.integer("report.max-claims", 3, 100_000));
    }
  }

  final Confidences confidences = new Confidences();

  private final Options options;
  private final Scorer.@Nullable Result againstGoldFile;
  private final Sample sample;
  private final Tally ownGold = new Tally();
  private ClaimCounts counts = ClaimCounts.NONE;

  private Digest(Options options, Scorer.@Nullable Result againstGoldFile) {
    this.options = options;
    this.againstGoldFile = againstGoldFile;
    sample = new Sample(options.maxListed());
  }

  /** With no file of {@code gold}, verdicts are scored against any labels among their columns. */
  public static Digest of(RowFile verdicts, @Nullable RowFile gold, Options options)
      throws IOException {
    Digest digest =
        new Digest(
            options,
            gold == null ? null : Scorer.runKeepingGold(gold, verdicts, options.scoring()));
    try (RowReader reader = verdicts.open()) {
      for (RawRow row = reader.next(); row != null; row = reader.next()) {
        try {
          digest.add(row.readable());
        } catch (BadRow e) {
          throw verdicts.fault(row.line(), e.reason());
        }
      }
    }
    if (digest.counts.claims() == 0) {
      throw verdicts.fault("the file holds no verdicts");
    }
    return digest;
  }

  public ClaimCounts counts() {
    return counts;
  }

  /** Null if no claim has a gold label. */
  public @Nullable Scores scores() {
    return againstGoldFile == null ? ownGold.scores().orElse(null) : againstGoldFile.scores();
  }

  /** The claims that the report lists; see {@link Sample}. */
  public List<Listed> listed() {
    return sample.claims();
  }

  private void add(ObjectNode row) throws BadRow {
    Label gold;
    if (againstGoldFile != null) {
      gold = againstGoldFile.gold().get(Math.toIntExact(counts.claims()));
    } else {
      gold = Gold.label(row).orElse(null);
      if (gold != null) {
        ownGold.merge(Tally.ofLabelled(row, options.scoring().maxEvidence()));
      }
    }
    Listed listed = Listed.of(row, counts.claims(), gold);
    counts = counts.plus(ClaimCounts.of(listed.claim()));
    confidences.add(listed);
    sample.offer(listed);
  }
}
