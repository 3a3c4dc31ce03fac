package dev.factmill.claims;

import java.io.Serializable;
import java.util.List;

/**
 * How many claims left a stage, and how many of them have no evidence, have markers for names, and
 * have each label.
 */
public record ClaimCounts(
    long claims,
    long withoutEvidence,
    long anonymised,
    long supports,
    long refutes,
    long notEnoughInfo)
    implements Serializable {
  public static final ClaimCounts NONE = new ClaimCounts(0, 0, 0, 0, 0, 0);

  public static ClaimCounts of(Claim claim) {
    Label label = claim.verdict() == null ? null : claim.verdict().label();
    return new ClaimCounts(
        1,
        claim.evidence().isEmpty() ? 1 : 0,
        claim.columns().path(ClaimJson.MARKERS).path(0).has("marker") ? 1 : 0,
        label == Label.SUPPORTS ? 1 : 0,
        label == Label.REFUTES ? 1 : 0,
        label == Label.NOT_ENOUGH_INFO ? 1 : 0);
  }

  static ClaimCounts of(List<Claim> claims) {
    return claims.stream().map(ClaimCounts::of).reduce(NONE, ClaimCounts::plus);
  }

  public ClaimCounts plus(ClaimCounts other) {
    return new ClaimCounts(
        claims + other.claims,
        withoutEvidence + other.withoutEvidence,
        anonymised + other.anonymised,
        supports + other.supports,
        refutes + other.refutes,
        notEnoughInfo + other.notEnoughInfo);
  }

  public long labelled(Label label) {
    return switch (label) {
      case SUPPORTS -> supports;
      case REFUTES -> refutes;
      case NOT_ENOUGH_INFO -> notEnoughInfo;
    };
  }
}
