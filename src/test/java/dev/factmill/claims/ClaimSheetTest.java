package dev.factmill.claims;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.factmill.base.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimSheetTest {
  /** As when a file of verdicts is anonymised, and some of its claims change. */
  @Test
  void aClaimWithNoVerdictKeepsToTheColumnsOfThoseWithOne() {
    List<Evidence> evidence = List.of(new Evidence("Sea", 0, "It rises.", null, null, null));
    Claim open =
        new Claim(
            IntNode.valueOf(0), "Tides", evidence, null, null, Json.MAPPER.createObjectNode());
    ClaimSheet sheet = new ClaimSheet();
    sheet.makeRoomFor(open);
    sheet.makeRoomFor(
        open.withVerdict(new Claim.Verdict(Label.SUPPORTS, null, null, null, ""), evidence));

    assertThat(sheet.cells(open)).hasSameSizeAs(sheet.header());
    assertThat(sheet.cells(open).get(sheet.header().indexOf("page_1")).asText()).isEqualTo("Sea");
  }
}
