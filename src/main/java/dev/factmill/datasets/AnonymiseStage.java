package dev.factmill.datasets;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimJson;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.datasets.Anonymiser.Hidden;
import java.util.List;

/** Writes claims with their names hidden, and the originals in columns beside them. */
public record AnonymiseStage(Anonymiser anonymiser) implements ClaimStage {
  /** Empty evidence will do. */
  public static void requireEvidence(Claim claim) throws BadRow {
    if (claim.sentences() == null) {
      throw new BadRow("no evidence text; add an 'evidence' column, or run 'retrieve' first");
    }
  }

  @Override
  public String fingerprint() {
    return anonymiser.fingerprint();
  }

  @Override
  public List<Claim> apply(List<Claim> claims) {
    return claims.stream()
        .map(
            claim ->
                anonymiser
                    .hide(claim.text(), claim.evidence())
                    .map(hidden -> row(claim, hidden))
                    .orElse(claim))
        .toList();
  }

  private static Claim row(Claim claim, Hidden hidden) {
    ObjectNode added = Json.MAPPER.createObjectNode().put("original_claim", claim.text());
    added.set("original_sentences", Json.MAPPER.valueToTree(claim.evidence()));
    ArrayNode pages = added.putArray(ClaimJson.MARKERS);
    hidden.pages().forEach((mark, page) -> pages.addObject().put("marker", mark).put("page", page));
    ObjectNode columns = claim.columns().deepCopy();
    added.fieldNames().forEachRemaining(name -> ClaimJson.keepClashing(columns, name));
    // A link or an explanation would name the page.
    List<Evidence> sentences =
        hidden.evidence().stream()
            .map(s -> new Evidence(s.page(), s.line(), s.text(), s.score(), null, null))
            .toList();
    return new Claim(
        claim.id(), hidden.claim(), sentences, claim.origin(), null, columns.setAll(added));
  }
}
