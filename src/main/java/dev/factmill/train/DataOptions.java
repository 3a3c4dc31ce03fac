package dev.factmill.train;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import java.io.Serializable;

/**
 * Which rows are trained on, and with what evidence. {@code conf/defaults.conf} explains each.
 *
 * @param devShare 0 where the dev set is a file
 */
public record DataOptions(
    EvidenceMode evidence,
    double devShare,
    double heldOutShare,
    int maxRows,
    boolean oversample,
    int batchSize,
    int seed)
    implements Serializable {

  /** Where a training row's evidence comes from. */
  public enum EvidenceMode {
    AUTO,
    RETRIEVED,
    GOLD_FIRST,
    GOLD
  }

  public static DataOptions from(Settings settings, boolean hasWiki, boolean hasDevFile) {
    EvidenceMode evidence = settings.choice("train.evidence", EvidenceMode.class);
    if (evidence == EvidenceMode.AUTO) {
      evidence = hasWiki ? EvidenceMode.RETRIEVED : EvidenceMode.GOLD;
    }
    if (evidence != EvidenceMode.GOLD && !hasWiki) {
      throw new InputException(
          "train.evidence is %s, which needs a wiki; add --wiki or --dump"
              .formatted(settings.text("train.evidence")));
    }
    return new DataOptions(
        evidence,
        hasDevFile ? 0 : settings.number("train.dev-share", 0.001, 0.5),
        settings.number("train.held-out-share", 0, 0.4),
        settings.integer("train.max-rows", 0, Integer.MAX_VALUE),
        settings.flag("train.oversample"),
        settings.integer("train.batch-size", 1, 4096),
        settings.integer("train.seed", 0, Integer.MAX_VALUE));
  }
}
