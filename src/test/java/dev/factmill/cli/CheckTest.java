package dev.factmill.cli;

import static dev.factmill.cli.Cli.jsonLines;
import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static dev.factmill.cli.Cli.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job, once for each kind of dump, and its refusals. */
class CheckTest {
  private Path folder;
  private Path out;
  private Path model;
  private Path dump;
  private Path claims;

  @BeforeEach
  void setUp(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("a [b] 50% é"));
    out = folder.resolve("out");
    model = Cli.nliModel(folder);
    dump = Cli.sample("dump.xml", folder);
    claims = Cli.sample("claims.jsonl", folder);
  }

  @Test
  void demoPrintsVerdictsAndCountsEveryPageAndClaim() throws IOException {
    assertThat(ok("demo", "--out", out, "--model", model))
        .contains("Marie Curie discovered radium.", "(leads only)", "8 claims")
        .contains("12 pages: 10 articles, 1 redirect, 1 in other namespaces");
    List<JsonNode> verdicts = rows(out.resolve("verdicts.jsonl"));
    assertThat(verdicts)
        .extracting(row -> row.get("id").asInt())
        .containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
    assertThat(verdicts.get(0).get("predicted_evidence").toString())
        .contains("[\"Marie Curie\",2]");
    for (JsonNode row : verdicts) {
      JsonNode probabilities = row.get("probabilities");
      double sum = probabilities.valueStream().mapToDouble(JsonNode::asDouble).sum();
      double largest =
          probabilities.valueStream().mapToDouble(JsonNode::asDouble).max().orElseThrow();
      assertThat(sum).isCloseTo(1, within(1e-5));
      assertThat(probabilities.get(row.get("predicted_label").asText()).asDouble())
          .isEqualTo(largest);
    }
    JsonNode unrelated = verdicts.get(7);
    assertThat(unrelated.get("predicted_label").asText()).isEqualTo("NOT ENOUGH INFO");
    assertThat(unrelated.get("predicted_evidence")).isEmpty();
    assertThat(out.resolve("report.html")).content().contains("Verdicts on 8 claims");
  }

  @Test
  void feverPagesKeepTheirIdsAndLineNumbers() throws IOException {
    dump =
        jsonLines(
            folder.resolve("wiki-001.jsonl"),
            "{'id': '', 'text': '', 'lines': ''}",
            "{'id': 'Marée_-LRB-novel-RRB-', 'text': '', 'lines': '0\\tA book .\\n1\\t\\n2\\tIt sold well .'}");
    claims =
        jsonLines(
            folder.resolve("dev.jsonl"),
            "{'id': 7, 'claim': 'The novel Marée sold well.', 'label': 'SUPPORTS', 'evidence': [[[1, 1, 'Marée_-LRB-novel-RRB-', 2]]]}");
    assertThat(ok(check())).containsPattern("Evidence recall +1.0000");
    assertThat(rows(out.resolve("verdicts.jsonl")).get(0).get("predicted_evidence").toString())
        .contains("[\"Mare\u0301e_-LRB-novel-RRB-\",2]");
  }

  @Test
  void aSpreadsheetOfDanishClaimsGivesASpreadsheet() throws IOException {
    dump =
        jsonLines(
            folder.resolve("da.jsonl"),
            "{'title': 'Ribe', 'text': 'Ribe er en by. Åen løber her.'}");
    claims = Files.writeString(folder.resolve("c.csv"), "Kilde;Claim\n=1+1;Ribes å løber\n");
    assertThat(ok(check("--language", "da"))).doesNotContain("gold labels");
    List<String> sheet = Files.readAllLines(out.resolve("verdicts.csv"));
    assertThat(sheet.get(0))
        .startsWith("\ufeffid;claim;Kilde;verdict;confidence;evidence_1;page_1;link_1");
    assertThat(sheet.get(1)).startsWith("0;Ribes å løber;'=1+1;").contains("Åen løber her.;Ribe;");

    claims = Files.writeString(folder.resolve("c.txt"), "Ribe er en by\n");
    ok(check("--language", "da"));
    assertThat(out.resolve("verdicts.csv")).as("verdicts on the earlier claims").doesNotExist();
  }

  @Test
  void onlyStagesWhoseInputsChangedRunAgain() throws IOException {
    ok(check());
    assertThat(ok(check())).contains("dump is unchanged", "index is unchanged", "up to date");
    assertThat(ok(check("--set", "retrieve.l=1")))
        .contains("index is unchanged")
        .doesNotContain("up to date");
    assertThat(rows(out.resolve("verdicts.jsonl")).get(0).get("sentences")).hasSize(1);

    Files.writeString(dump, Files.readString(dump).replace("radium", "thorium"));
    assertThat(ok(check("--set", "retrieve.l=1")))
        .contains("0 added, 1 changed")
        .doesNotContain("is unchanged", "up to date");
    assertThat(rows(out.resolve("verdicts.jsonl")).get(0).get("snapshot").asInt()).isEqualTo(2);
  }

  @Test
  void manyClaimsGiveAParquetFolder() {
    ok(check("--set", "check.max-jsonl-claims=7"));
    assertThat(out.resolve("verdicts")).isDirectoryContaining("glob:**.parquet");
    assertThat(out.resolve("verdicts.jsonl")).doesNotExist();
    assertThat(out.resolve("report.html")).content().contains("Marie Curie discovered radium.");
  }

  @Test
  void aMissingFileIsNamed() {
    claims = folder.resolve("absent.jsonl");
    assertThat(refused(check())).contains("absent.jsonl", "no such file");
    assertThat(out).doesNotExist();
  }

  @Test
  void aTruncatedDumpLeavesNothing() throws IOException {
    Files.writeString(dump, Files.readString(dump).substring(0, 3000));
    assertThat(refused(check())).contains("dump.xml", "truncated");
    assertNoFiles();
  }

  @Test
  void brokenClaimsStopTheRunBeforeParsing() throws IOException {
    jsonLines(claims, "{'claim': 'Fine.'}", "", "{'claim': 'Cut of");
    assertThat(refused(check())).contains("claims.jsonl, line 3", "not valid JSON");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void anUnknownModelStopsTheRunBeforeParsing() {
    model = folder.resolve("no/such/model");
    assertThat(refused(check())).contains("no/such/model", "Hugging Face");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void noModelIsAppliedByDefaultToALanguageThatItDoesNotKnow() {
    assertThat(
            refused("check", "--dump", dump, "--claims", claims, "--out", out, "--language", "fo"))
        .contains("'fo'", "--model");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void badOptionsAreExplained() {
    assertThat(refused(check("--set", "retreive.k=3"))).contains("did you mean 'retrieve.k'");
    assertThat(refused(check("--set", "retrieve.k=0"))).contains("retrieve.k", "from 1");
    assertThat(refused(check("--scope", "all"))).contains("lead, article");
    assertThat(refused("check", "--dump", dump)).contains("--claims");
  }

  private Object[] check(Object... more) {
    return Stream.concat(
            Stream.of("check", "--dump", dump, "--claims", claims, "--out", out, "--model", model),
            Stream.of(more))
        .toArray();
  }

  private void assertNoFiles() throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      assertThat(all.filter(Files::isRegularFile)).isEmpty();
    }
  }
}
