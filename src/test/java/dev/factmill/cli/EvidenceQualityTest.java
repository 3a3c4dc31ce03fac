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
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of {@code docs/evidence.md}, and holds floors under them. */
@Tag("reference")
class EvidenceQualityTest {
  private static final String DEV = "fever-dev-subset/claims.jsonl";
  private static final String FOOL_ME_TWICE = "fool-me-twice/dev.jsonl.gz";
  private static final String NO_INFO = "NOT ENOUGH INFO";
  private static final int FOLDS = 3;
  private static final String DANISH_DEV = "danish-claims/dev.jsonl";
  private static final String DANISH_PAGES = "dawiki-abstracts/corpus.jsonl.gz";
  private static final Object[] LARGER = {
    "--model", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
  };

  @TempDir static Path folder;
  private static Map<String, JsonNode> largePages;
  private static Path large;
  private static Path danish;

  @BeforeAll
  static void buildWikis() throws IOException {
    largePages = EnglishPages.withDistractors();
    large = Cli.wiki(write(folder.resolve("large.jsonl"), largePages.values()));
    System.out.printf("The large English corpus has %d pages%n", largePages.size());
    danish = danishWiki(DATA.resolve(DANISH_PAGES));
  }

  @Test
  void danishDevClaimsFindTheirPages() throws IOException {
    for (String method : List.of("learned", "bm25", "thesis")) {
      List<JsonNode> rows = withGoldText(retrieve(danish, DANISH_DEV, method));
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
  void danishVerdictsWithAndWithoutTheirGoldPages() throws IOException {
    assertThat(accuracy("Danish dev", danish, DATA.resolve(DANISH_DEV))).isGreaterThan(0.63);

    List<JsonNode> claims = withGoldText(EnglishPages.rows(DANISH_DEV));
    Set<String> gold =
        claims.stream()
            .flatMap(row -> row.get("entity").valueStream())
            .map(EvidenceQualityTest::looseTitle)
            .collect(Collectors.toSet());
    List<JsonNode> left =
        EnglishPages.rows(DANISH_PAGES).stream()
            .filter(page -> !gold.contains(looseTitle(page.get("id"))))
            .toList();
    Path wiki = danishWiki(write(folder.resolve("danish-left.jsonl"), left));
    Path verdicts = label(wiki, write(folder.resolve("verifiable.jsonl"), claims));
    assertThat(shareOfNoInfo("Danish", Cli.rows(verdicts))).isGreaterThanOrEqualTo(0.85);
  }

  @Test
  void feverEvidenceIsFoundAmongDistractors() throws IOException {
    for (String method : List.of("learned", "bm25", "thesis")) {
      List<JsonNode> rows = verifiable(retrieve(large, DEV, method));
      double recall = share(rows, EvidenceQualityTest::hasAGoldGroup);
      System.out.printf("FEVER dev, %s: evidence recall %.3f%n", method, recall);
      assertThat(recall).isGreaterThanOrEqualTo(method.equals("learned") ? 0.95 : 0.6);
    }
    assertThat(accuracy("FEVER dev", large, DATA.resolve(DEV))).isGreaterThan(0.7);
  }

  @Test
  void withoutItsGoldPagesAClaimHasNotEnoughInfo() throws IOException {
    assertThat(withoutGold("small", EnglishPages.devSubset())).isGreaterThanOrEqualTo(0.85);
    assertThat(withoutGold("large", largePages)).isGreaterThanOrEqualTo(0.85);
  }

  @Test
  void claimsOfOtherKinds() throws IOException {
    assertThat(accuracy("climate-fever", large, climate())).isGreaterThan(0.33);
    assertThat(accuracy("fool-me-twice", large, DATA.resolve(FOOL_ME_TWICE))).isGreaterThan(0.15);
  }

  @Test
  @EnabledIfSystemProperty(named = "factmill.larger", matches = "true", disabledReason = "slow")
  void aLargerModelAnswersMore() throws IOException {
    assertThat(accuracy("FEVER dev", large, DATA.resolve(DEV), LARGER)).isGreaterThan(0.74);
    assertThat(accuracy("climate-fever", large, climate(), LARGER)).isGreaterThan(0.38);
    assertThat(accuracy("fool-me-twice", large, DATA.resolve(FOOL_ME_TWICE), LARGER))
        .isGreaterThan(0.28);
    assertThat(withoutGold("large", largePages, LARGER)).isGreaterThan(0.7);
  }

  private static Path climate() throws IOException {
    return write(
        folder.resolve("climate.jsonl"),
        EnglishPages.rows("climate-fever/climate-fever.jsonl.gz").stream()
            .filter(row -> !row.get("claim_label").asText().equals("DISPUTED"))
            .toList());
  }

  private static Path danishWiki(Path dump) throws IOException {
    Path wiki = Files.createTempDirectory(folder, "danish");
    ok("refresh", "--dump", dump, "--wiki", wiki, "--language", "da");
    return wiki;
  }

  private static List<JsonNode> withGoldText(List<JsonNode> rows) {
    return rows.stream().filter(row -> !row.at("/evidence/0").asText().isEmpty()).toList();
  }

  private static String looseTitle(JsonNode title) {
    return title.asText().replace(' ', '_').toLowerCase(Locale.ROOT);
  }

  /** Each fold's claims lose all their gold pages, and the other folds' pages stay. */
  private static double withoutGold(String corpus, Map<String, JsonNode> pages, Object... options)
      throws IOException {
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
      verdicts.addAll(Cli.rows(label(wiki, write(folder.resolve("fold.jsonl"), claims), options)));
    }
    assertThat(verdicts).hasSameSizeAs(verifiable);
    return shareOfNoInfo(corpus, verdicts);
  }

  private static double shareOfNoInfo(String corpus, List<JsonNode> verdicts) {
    double share = share(verdicts, row -> row.get("predicted_label").asText().equals(NO_INFO));
    System.out.printf("Gold pages removed, %s corpus: %.3f %s%n", corpus, share, NO_INFO);
    return share;
  }

  private static double accuracy(String name, Path wiki, Path claims, Object... options)
      throws IOException {
    JsonNode scores =
        Json.MAPPER.readTree(
            ok("score", "--gold", claims, "--predictions", label(wiki, claims, options), "--json"));
    System.out.printf(
        "%s: accuracy %s, macro F1 %s, %s%n",
        name, scores.get("accuracy"), scores.get("macro_f1"), scores.get("confusion"));
    return scores.get("accuracy").asDouble();
  }

  private static Path label(Path wiki, Path claims, Object... options) throws IOException {
    Path out = Files.createTempDirectory(folder, "run").resolve("verdicts.jsonl");
    ok(ArrayUtils.insert(0, options, "label", "--wiki", wiki, "--claims", claims, "--out", out));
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
    return row.get("sentences").findValues("page").stream()
        .anyMatch(page -> looseTitle(page).equals(looseTitle(title)));
  }

  private static double share(List<JsonNode> rows, Predicate<JsonNode> counted) {
    return (double) rows.stream().filter(counted).count() / rows.size();
  }
}
