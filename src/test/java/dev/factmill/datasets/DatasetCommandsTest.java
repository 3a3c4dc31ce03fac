package dev.factmill.datasets;

import static dev.factmill.cli.Cli.jsonLines;
import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static dev.factmill.cli.Cli.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetCommandsTest {
  private static final Path DATA =
      Path.of(System.getProperty("factmill.shared", "../shared"), "data");

  @TempDir Path folder;

  @Test
  void agreementOfTheWorkedExample() throws IOException {
    Path anna = labels("anna", "SSRN");
    Path bo = labels("bo", "SRRNS");
    JsonNode figures = json("agreement", anna, bo);
    assertThat(figures.get("observed").asDouble()).isEqualTo(0.75);
    assertThat(figures.get("expected").asDouble()).isEqualTo(0.34375);
    assertThat(figures.get("fleiss_kappa").asDouble()).isCloseTo(0.6190, within(1e-4));
    assertThat(figures.get("krippendorff_alpha").asDouble()).isCloseTo(2 / 3.0, within(1e-9));
    assertThat(figures.get("shared_claims").asInt()).isEqualTo(4);

    Path disputed = folder.resolve("disputed.csv");
    assertThat(ok("dataset", "agreement", anna, bo, "--out", disputed)).contains("0.6190");
    assertThat(Files.readAllLines(disputed))
        .hasSize(2)
        .last()
        .asString()
        .contains("Claim 1,SUPPORTS,REFUTES");
  }

  /** 8 of the 9 votes can be paired: 4, 3 and 1 for the labels, in 3 coincidences that differ. */
  @Test
  void agreementWhereClaimsHaveDifferentNumbersOfAnnotators() throws IOException {
    JsonNode figures =
        json("agreement", labels("a", "SSRN"), labels("b", "SRR"), labels("c", "SN"));
    assertThat(figures.get("observed").asDouble()).isCloseTo(2 / 3.0, within(1e-9));
    assertThat(figures.get("krippendorff_alpha").asDouble())
        .isCloseTo(1 - 7 * 3 / (64.0 - 16 - 9 - 1), within(1e-9));
  }

  @Test
  void agreementNeedsTwoAnnotatorsAndTwoLabels() throws IOException {
    assertThat(refused("dataset", "agreement", labels("a", "SR"))).contains("two annotators");
    assertThat(ok("dataset", "agreement", labels("a", "SS"), labels("b", "SS")))
        .contains("undefined");
    assertThat(refused("dataset", "agreement", labels("a", "S?"))).contains("a.jsonl, line 2");
  }

  @Test
  void splitSettlesByMajorityAndSetsTiesAside() throws IOException {
    Path file =
        jsonLines(
            folder.resolve("all.jsonl"),
            "{'id': 1, 'claim': 'One.', 'label': 'Refuted', 'evidence': ['x'], 'annotator': 'a'}",
            "{'id': 1, 'claim': 'One.', 'label': 'Supported', 'evidence': ['y'], 'annotator': 'b', 'votes': 7}",
            "{'id': 1, 'claim': 'one', 'label': 'Supported', 'evidence': ['z'], 'annotator': 'c'}",
            "{'id': 2, 'claim': 'Two.', 'label': 'Refuted', 'annotator': 'a'}",
            "{'id': 2, 'claim': 'Two.', 'label': 'Supported', 'annotator': 'b'}",
            "{'id': 3, 'claim': 'Three.', 'label': 'Refuted', 'annotator': 'a'}",
            "{'id': 3, 'claim': 'Three.', 'label': 'NEI', 'annotator': 'a'}");
    Path out = folder.resolve("out");
    JsonNode figures =
        json(
            "split", file, "--out", out, "--set=dataset.dev-share=0", "--set=dataset.test-share=0");
    assertThat(figures.get("duplicates").asInt()).isEqualTo(4);
    assertThat(figures.get("outvoted").asInt()).isEqualTo(1);
    List<JsonNode> train = rows(out.resolve("train.jsonl"));
    assertThat(train).extracting(r -> r.get("label").asText()).containsExactly("Supported", "NEI");
    assertThat(train.get(0).at("/evidence/0").asText()).isEqualTo("y");
    assertThat(train.get(0).at("/votes/SUPPORTS").asInt()).isEqualTo(2);
    assertThat(train.get(0).get("input_votes").asInt()).isEqualTo(7);
    assertThat(rows(out.resolve("ties.jsonl")))
        .extracting(r -> r.get("id").asInt())
        .containsExactly(2);
    assertThat(out.resolve("dev.jsonl")).isEmptyFile();
    assertThat(json("agreement", file).get("relabelled").asInt()).isEqualTo(1);
  }

  @Test
  void splitKeepsEntitiesApartAndDependsOnTheSeedAlone() throws IOException {
    String row = "{'claim': 'Claim %d', 'label': 'Supported', 'entity': ['%s %d', 'Shared']}";
    List<String> lines =
        new ArrayList<>(
            IntStream.range(0, 300)
                .mapToObj(i -> row.formatted(i, i % 2 == 0 ? "Page" : "page", i / 3))
                .toList());
    List<List<String>> parts = split(lines, 0);
    assertThat(parts).extracting(List::size).containsExactly(70, 10, 20);
    assertThat(parts.stream().flatMap(List::stream)).doesNotHaveDuplicates();
    lines.sort(null);
    assertThat(split(lines, 0)).isEqualTo(parts);
    assertThat(split(lines, 1)).isNotEqualTo(parts);
    assertThat(
            split(
                List.of(
                    row.formatted(0, "A", 0), row.formatted(1, "B", 0), row.formatted(2, "C", 0)),
                0))
        .allMatch(part -> part.size() == 1);
    assertThat(
            refused(
                "dataset",
                "split",
                folder.resolve("out/train.jsonl"),
                "--out",
                folder.resolve("out")))
        .contains("would overwrite the input");
  }

  @Test
  void splitPlacesAClaimByTheEntityOfTheRowThatItKeeps() throws IOException {
    String row = "{'claim': '%s', 'label': '%s', 'entity': ['%s']}";
    List<String> lines =
        List.of(
            row.formatted("One", "Refuted", "A"),
            row.formatted("One", "Supported", "B"),
            row.formatted("One", "Supported", "B"),
            row.formatted("Two", "Supported", "B"));
    assertThat(split(lines, 0).stream().flatMap(List::stream)).containsExactly("B");
  }

  @Test
  void aStraySpaceMakesNoOtherAnnotatorAndAFullStopNoOtherClaim() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("hindi.csv"),
            "claim,label,annotator\nयह सच है।,Refuted,a\nयह सच है,Refuted,b\nदो,NEI,\"b \"\n");
    JsonNode figures = json("agreement", file);
    assertThat(figures.get("shared_claims").asInt()).isEqualTo(1);
    assertThat(figures.get("annotators").toString()).isEqualTo("{\"a\":1,\"b\":2}");
  }

  @Test
  void cuesOfTheWorkedExample() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("six.csv"),
            """
            claim,label
            A b,Supported
            C d,Supported
            Not e not,Refuted
            F is not,Refuted
            G is not,NEI
            H i,NEI
            """);
    JsonNode cues = json("cues", file);
    assertThat(cues.at("/unigrams/0/cue").asText()).isEqualTo("not");
    assertThat(cues.at("/unigrams/0/label").asText()).isEqualTo("REFUTES");
    assertThat(cues.at("/unigrams/0/productivity").asDouble()).isCloseTo(2 / 3.0, within(1e-9));
    assertThat(cues.at("/unigrams/0/coverage").asDouble()).isEqualTo(0.5);
    assertThat(cues.at("/bigrams/0/cue").asText()).isEqualTo("is not");
    assertThat(ok("dataset", "cues", file, "--cue", "IS not"))
        .containsPattern("is not +0.500 +0.333");
  }

  @Test
  void cuesAreBalanced() throws IOException {
    JsonNode cues = json("cues", labels("skewed", "SSSSSSRRN"), "--cue", "claim");
    assertThat(cues.at("/unigrams/0/productivity").asDouble()).isCloseTo(1 / 3.0, within(1e-9));
  }

  @Test
  @Tag("reference")
  void danishCuesAreNearTheRecordedOnes() throws IOException {
    Path claims = DATA.resolve("danish-claims");
    JsonNode cues =
        json(
            "cues",
            claims.resolve("train.jsonl"),
            claims.resolve("dev.jsonl"),
            "--cue=er",
            "--cue=ikke");
    assertThat(cues.at("/unigrams/0/productivity").asDouble()).isCloseTo(0.39, within(0.03));
    // The recorded 0.44 is of an earlier, smaller set. A plain count of these rows gives 0.348.
    assertThat(cues.at("/unigrams/0/coverage").asDouble()).isCloseTo(0.348, within(0.015));
    assertThat(cues.at("/unigrams/1/productivity").asDouble()).isCloseTo(0.48, within(0.05));
    assertThat(cues.at("/unigrams/1/coverage").asDouble()).isCloseTo(0.03, within(0.01));
  }

  @Test
  void statsCountsAndMendsClaims() throws IOException {
    Path file =
        jsonLines(
            folder.resolve("claims.jsonl"),
            "{'claim': 'Et trÃ¦', 'label': 'Supported', 'entity': ['A', 'B'], 'evidence': ['Ã¸', 'å']}",
            "{'claim': 'Bl\ufffd', 'label': 'Refuted', 'entity': ['a'], 'evidence': ['x']}",
            "{'claim': 'Tre', 'label': 'NotEnoughInfo', 'entity': ['C'], 'evidence': ['']}",
            "{'claim': 'tre.', 'label': 'DISPUTED'}");
    Path mended = folder.resolve("mended.jsonl");
    JsonNode stats = json("stats", "--claims", file, "--mend", mended);
    assertThat(Stream.of("rows", "distinct_claims", "entities", "mendable", "damaged"))
        .extracting(name -> stats.get(name).asInt())
        .containsExactly(4, 3, 2, 1, 1);
    assertThat(stats.get("dictionary_use").asDouble()).isEqualTo(0.5);
    assertThat(stats.at("/labels/NOT ENOUGH INFO/without_evidence_text").asInt()).isEqualTo(1);
    assertThat(stats.at("/labels/other/rows").asInt()).isEqualTo(1);
    List<JsonNode> rows = rows(mended);
    assertThat(rows.get(0).toString()).contains("\"Et træ\"", "[\"ø\",\"å\"]");
    assertThat(rows.subList(1, 4)).isEqualTo(rows(file).subList(1, 4));
    assertThat(ok("dataset", "stats", mended)).contains("0 rows that --mend restores");
  }

  @Test
  void statsCountsAndMendsAWiki() throws IOException {
    Path dump =
        jsonLines(
            folder.resolve("dump.jsonl"),
            "{'id': 'Ã†rÃ¸', 'text': 'Ærø er en ø i Det Sydfynske Øhav, syd for Fyn.'}",
            "{'id': 'B', 'text': 'Kort.'}",
            "{'id': 'C', 'text': 'Kort.'}");
    Path wiki = folder.resolve("wiki");
    ok("parse", "--dump", dump, "--wiki", wiki, "--language", "da");
    Path mended = folder.resolve("mended.jsonl");
    assertThat(ok("dataset", "stats", "--wiki", wiki, "--mend", mended))
        .contains("2 abstracts are under 30 characters, and 1 repeat", "1 pages that --mend");
    assertThat(rows(mended)).extracting(r -> r.get("id").asText()).containsExactly("B", "C", "Ærø");
  }

  @Test
  void translationsComeBackInEachFormatAndChangesAreFlagged() throws IOException {
    Path file =
        jsonLines(
            folder.resolve("en.jsonl"),
            "{'claim': 'The town has 1,200 homes.', 'label': 'SUPPORTS', 'evidence': ['Red Hill -LRB- the town -RRB- .']}",
            "{'claim': 'Red Hill is from 1901.', 'label': 'REFUTES', 'evidence': [{'text': 'Red Hill (the town).'}]}");
    for (String name : List.of("texts.txt", "texts.csv", "texts.jsonl")) {
      Path texts = folder.resolve(name);
      assertThat(json("translate", file, "--out", texts).get("texts").asInt()).isEqualTo(3);
      Path out = folder.resolve("da.jsonl");
      assertThat(refused("dataset", "translate", file, "--translations", texts, "--out", out))
          .contains("nothing in it is translated");
      Files.writeString(
          texts,
          Files.readString(texts)
              .replace("The town has 1,200 homes", "Byen har 1.200 hjem")
              .replace("Red Hill (the town)", "Rødhøj (byen)")
              .replace("is from 1901", "er fra 1910"));
      assertThat(
              json("translate", file, "--translations", texts, "--out", out).get("flagged").asInt())
          .isEqualTo(1);
      List<JsonNode> rows = rows(out);
      assertThat(rows.get(0).get("claim").asText()).isEqualTo("Byen har 1.200 hjem.");
      assertThat(rows.get(0).get("changed")).isEmpty();
      assertThat(rows.get(1).at("/evidence/0/text").asText()).isEqualTo("Rødhøj (byen).");
      assertThat(rows.get(1).get("changed").toString())
          .isEqualTo("[\"1901\",\"1910\",\"Red Hill\"]");

      Files.write(
          texts, Files.readAllLines(texts).stream().filter(l -> !l.contains("1910")).toList());
      Object[] merge = {"dataset", "translate", file, "--translations", texts, "--out", out};
      assertThat(name.endsWith("txt") ? refused(merge) : ok(merge))
          .containsAnyOf("2 lines of text, and the claims export 3", "1 left out");
    }
  }

  @Test
  void aRowThatATranslatorNeverReachedIsLeftOutAndNoColumnIsLost() throws IOException {
    Path file =
        jsonLines(
            folder.resolve("en.jsonl"),
            "{'claim': 'One.', 'flagged': 'mine'}",
            "{'claim': 'Two.'}");
    Path texts = folder.resolve("texts.jsonl");
    ok("dataset", "translate", file, "--out", texts);
    Files.writeString(
        texts, Files.readString(texts).replaceFirst("}", ",\"translation\":\"En.\"}"));
    Path out = folder.resolve("da.jsonl");
    JsonNode figures = json("translate", file, "--translations", texts, "--out", out);
    assertThat(figures.get("untranslated").asInt()).isEqualTo(1);
    assertThat(rows(out))
        .map(row -> row.get("claim").asText() + " " + row.get("input_flagged").asText())
        .containsExactly("En. mine");
  }

  @Test
  void sentencesWithBareEscapesAreTranslatedToo() throws IOException {
    Path file =
        jsonLines(
            folder.resolve("kgat.jsonl"),
            "{'claim': 'A town.', 'evidence': [['Alby', 0, 'Alby LRB town RRB .', 0.5]]}");
    Path done = Files.writeString(folder.resolve("done.txt"), "En by.\nAlby (by).\n");
    Path out = folder.resolve("da.jsonl");
    ok("dataset", "translate", file, "--translations", done, "--out", out);
    assertThat(rows(out).get(0).at("/evidence/0/2").asText()).isEqualTo("Alby (by).");
  }

  private List<List<String>> split(List<String> lines, int seed) throws IOException {
    Path out = folder.resolve("out");
    Path file = jsonLines(folder.resolve("in.jsonl"), lines.toArray(String[]::new));
    ok("dataset", "split", file, "--out", out, "--seed", seed);
    List<List<String>> parts = new ArrayList<>();
    for (String part : List.of("train", "dev", "test")) {
      parts.add(
          rows(out.resolve(part + ".jsonl")).stream()
              .map(row -> row.at("/entity/0").asText().replace('p', 'P'))
              .distinct()
              .sorted()
              .toList());
    }
    return parts;
  }

  /** A file with a claim for each letter, which is its label's first. */
  private Path labels(String name, String letters) throws IOException {
    List<String> names = List.of("?", "Supported", "Refuted", "NotEnoughInfo");
    return jsonLines(
        folder.resolve(name + ".jsonl"),
        IntStream.range(0, letters.length())
            .mapToObj(
                i ->
                    "{'claim': 'Claim %d', 'label': '%s'}"
                        .formatted(i, names.get("?SRN".indexOf(letters.charAt(i)))))
            .toArray(String[]::new));
  }

  private static JsonNode json(String command, Object... args) throws IOException {
    return Json.MAPPER.readTree(
        ok(Stream.concat(Stream.of("dataset", command, "--json"), Stream.of(args)).toArray()));
  }
}
