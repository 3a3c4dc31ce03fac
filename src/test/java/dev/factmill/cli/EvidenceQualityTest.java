package dev.factmill.cli;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.EnglishPages.DATA;
import static dev.factmill.cli.EnglishPages.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.text.FeverText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of {@code docs/evidence.md}, and holds floors under them. */
@Tag("reference")
class EvidenceQualityTest {
  private static final String DEV = "fever-dev-subset/claims.jsonl";
  private static final String NO_INFO = "NOT ENOUGH INFO";
  private static final int FOLDS = 3;

  @TempDir static Path folder;
  private static Map<String, JsonNode> largePages;
  private static Path large;

  @BeforeAll
  static void buildLargeWiki() throws IOException {
    largePages = EnglishPages.withDistractors();
    large = Cli.wiki(write(folder.resolve("large.jsonl"), largePages.values()));
    System.out.printf("The large English corpus has %d pages%n", largePages.size());
  }

  @Test
  void danishDevClaimsFindTheirPages() throws IOException {
    Path wiki = folder.resolve("danish");
    Path dump = DATA.resolve("dawiki-abstracts/corpus.jsonl.gz");
    ok("parse", "--dump", dump, "--wiki", wiki, "--language", "da");
    ok("index", "--wiki", wiki);
    for (String method : List.of("learned", "bm25", "thesis")) {
      List<JsonNode> rows =
          retrieve(wiki, "danish-claims/dev.jsonl", method).stream()
              .filter(row -> !row.at("/evidence/0").asText().isEmpty())
              .toList();
      double source = share(rows, row -> hasPage(row, row.at("/entity/0")));
      double all =
          share(rows, row -> row.get("entity").valueStream().allMatch(e -> hasPage(row, e)));
      System.out.printf(
          "Danish dev, %s: source page %.3f, all gold pages %.3f%n", method, source, all);
      boolean ours = method.equals("learned");
      assertThat(source).isGreaterThanOrEqualTo(ours ? 0.98 : 0.7);
      assertThat(all).isGreaterThanOrEqualTo(ours ? 0.88 : 0.6);
    }
  }

  @Test
  void feverEvidenceIsFoundAmongDistractors() throws IOException {
    for (String method : List.of("learned", "bm25", "thesis")) {
      List<JsonNode> rows = verifiable(retrieve(large, DEV, method));
      double recall = share(rows, EvidenceQualityTest::hasAGoldGroup);
      System.out.printf("FEVER dev, %s: evidence recall %.3f%n", method, recall);
      assertThat(recall).isGreaterThanOrEqualTo(method.equals("learned") ? 0.95 : 0.6);
    }
    assertThat(accuracy("FEVER dev", DATA.resolve(DEV))).isGreaterThan(0.7);
  }

  @Test
  void withoutItsGoldPagesAClaimHasNotEnoughInfo() throws IOException {
    assertThat(withoutGold("small", EnglishPages.devSubset())).isGreaterThanOrEqualTo(0.85);
    assertThat(withoutGold("large", largePages)).isGreaterThanOrEqualTo(0.85);
  }

  @Test
  void claimsOfOtherKinds() throws IOException {
    List<JsonNode> climate =
        EnglishPages.rows("climate-fever/climate-fever.jsonl.gz").stream()
            .filter(row -> !row.get("claim_label").asText().equals("DISPUTED"))
            .toList();
    assertThat(accuracy("climate-fever", write(folder.resolve("climate.jsonl"), climate)))
        .isGreaterThan(0.33);
    assertThat(accuracy("fool-me-twice", DATA.resolve("fool-me-twice/dev.jsonl.gz")))
        .isGreaterThan(0.15);
  }

  /** Each fold's claims lose all their gold pages, and the other folds' pages stay. */
  private static double withoutGold(String corpus, Map<String, JsonNode> pages) throws IOException {
    List<JsonNode> verifiable = verifiable(EnglishPages.rows(DEV));
    List<JsonNode> verdicts = new ArrayList<>();
    for (int fold = 0; fold < FOLDS; fold++) {
      List<JsonNode> claims = new ArrayList<>();
      Map<String, JsonNode> left = new LinkedHashMap<>(pages);
      for (JsonNode claim : verifiable) {
        if (Math.floorMod(goldPages(claim).findFirst().orElseThrow().hashCode(), FOLDS) == fold) {
          claims.add(claim);
          goldPages(claim).forEach(left::remove);
        }
      }
      Path wiki = Cli.wiki(write(folder.resolve("left.jsonl"), left.values()));
      verdicts.addAll(Cli.rows(label(wiki, write(folder.resolve("fold.jsonl"), claims))));
    }
    assertThat(verdicts).hasSameSizeAs(verifiable);
    double share = share(verdicts, row -> row.get("predicted_label").asText().equals(NO_INFO));
    System.out.printf("Gold pages removed, %s corpus: %.3f %s%n", corpus, share, NO_INFO);
    return share;
  }

  private static double accuracy(String name, Path claims) throws IOException {
    JsonNode scores =
        Json.MAPPER.readTree(
            ok("score", "--gold", claims, "--predictions", label(large, claims), "--json"));
    System.out.printf(
        "%s: accuracy %s, %s%n", name, scores.get("accuracy"), scores.get("confusion"));
    return scores.get("accuracy").asDouble();
  }

  private static Path label(Path wiki, Path claims) throws IOException {
    Path out = Files.createTempDirectory(folder, "run").resolve("verdicts.jsonl");
    ok("label", "--wiki", wiki, "--claims", claims, "--out", out);
    return out;
  }

  private static List<JsonNode> retrieve(Path wiki, String claims, String method)
      throws IOException {
    Path out = folder.resolve("evidence.jsonl");
    Path file = DATA.resolve(claims);
    ok(
        "retrieve",
        "--wiki",
        wiki,
        "--claims",
        file,
        "--out",
        out,
        "--set",
        "retrieve.method=" + method);
    return Cli.rows(out);
  }

  private static List<JsonNode> verifiable(List<JsonNode> rows) {
    return rows.stream().filter(row -> !row.get("label").asText().equals(NO_INFO)).toList();
  }

  private static Stream<String> goldPages(JsonNode claim) {
    return claim
        .get("evidence")
        .valueStream()
        .flatMap(JsonNode::valueStream)
        .map(pointer -> FeverText.pageId(pointer.get(2).asText()));
  }

  private static boolean hasAGoldGroup(JsonNode row) {
    List<String> found = row.get("predicted_evidence").valueStream().map(p -> place(p, 0)).toList();
    return row.get("evidence")
        .valueStream()
        .anyMatch(group -> group.valueStream().allMatch(gold -> found.contains(place(gold, 2))));
  }

  private static String place(JsonNode pointer, int page) {
    return FeverText.pageId(pointer.get(page).asText()) + " " + pointer.get(page + 1);
  }

  private static boolean hasPage(JsonNode row, JsonNode title) {
    return row.get("sentences").findValuesAsText("page").stream()
        .anyMatch(title.asText().replace(' ', '_')::equalsIgnoreCase);
  }

  private static double share(List<JsonNode> rows, Predicate<JsonNode> counted) {
    return (double) rows.stream().filter(counted).count() / rows.size();
  }
}
