package dev.factmill.train;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static dev.factmill.train.Toy.command;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a wiki whose gold sentence is always a page's last, which the bundled ranker puts last. */
class RankerTrainingTest {
  private static final int PAGES = 60;
  private static final int LAST = 11;

  @TempDir static Path folder;
  private static Path wiki;
  private static Path claims;

  @BeforeAll
  static void buildWiki() throws IOException {
    String text = "Paul was tall. ".repeat(LAST) + "The lighthouse was built in 1858.";
    wiki = Cli.wiki(lines("pages", PAGES, i -> "{'id': 'P%d', 'text': '%s'}".formatted(i, text)));
    claims = lines("claims", PAGES, RankerTrainingTest::claim);
  }

  @Test
  void aFittedRankerFindsWhatItsClaimsCallEvidence() throws IOException {
    Path ranker = folder.resolve("features");
    assertThat(
            ok("train", "--ranker", "features", "--train", claims, "--wiki", wiki, "--out", ranker))
        .contains("60 trained on", "links keep the bundled weights");
    assertThat(best("")).allSatisfy(s -> assertThat(s.get("line").asInt()).isZero());
    assertThat(best(ranker)).allSatisfy(s -> assertThat(s.get("line").asInt()).isEqualTo(LAST));
  }

  @Test
  void aCrossEncoderLearnsFromGoldSentencesAndTenOthers() throws IOException {
    Path ranker = folder.resolve("cross-encoder");
    // It must also take the place of a ranker of the other kind.
    ok("train", "--ranker", "features", "--train", claims, "--wiki", wiki, "--out", ranker);
    String summary =
        ok(
            command(
                "train",
                "--ranker",
                "cross-encoder",
                "--train",
                claims,
                "--dev",
                claims,
                "--wiki",
                wiki,
                "--base",
                Cli.nliModel(folder),
                "--out",
                ranker,
                "train.learning-rate=0.01",
                "train.epochs=2",
                "train.dropout=0"));
    // Each claim has ten other rows; the 30 refuted ones have their gold row thrice, but not in
    // dev.
    assertThat(summary).contains("720 trained on", "660 for dev");
    assertThat(best(ranker))
        .allSatisfy(
            sentence -> {
              JsonNode parts = sentence.at("/explanation/parts");
              assertThat(sentence.get("line").asInt()).isEqualTo(LAST);
              assertThat(parts.get("supports").asDouble() + parts.get("refutes").asDouble())
                  .isCloseTo(sentence.get("score").asDouble(), within(1e-3));
            });
  }

  @Test
  void aRankerNeedsAWikiAndEnoughGold() throws IOException {
    Path out = folder.resolve("refused");
    Path few = lines("few", RankerFitter.MIN_GOLD - 1, RankerTrainingTest::claim);
    assertThat(refused("train", "--ranker", "features", "--train", claims, "--out", out))
        .contains("--wiki");
    assertThat(
            refused("train", "--ranker", "features", "--train", few, "--wiki", wiki, "--out", out))
        .contains("needs 50 gold sentences", "49 trained on");
    assertThat(refused("train", "--ranker", "trees", "--train", claims, "--out", out))
        .contains("features or cross-encoder");
    assertThat(out.resolve("ranker.json")).doesNotExist();
  }

  private static List<JsonNode> best(Object ranker) throws IOException {
    Path out = folder.resolve("evidence.jsonl");
    ok(
        command(
            "retrieve",
            "--wiki",
            wiki,
            "--claims",
            claims,
            "--out",
            out,
            "--explain",
            "retrieve.ranker=" + ranker));
    List<JsonNode> best = Cli.rows(out).stream().map(row -> row.at("/sentences/0")).toList();
    assertThat(best).hasSize(PAGES);
    return best;
  }

  private static String claim(int page) {
    return "{'claim': 'P%d is old', 'label': '%s', 'evidence': [[[0, 0, 'P%d', %d]]]}"
        .formatted(page, page % 2 == 0 ? "SUPPORTS" : "REFUTES", page, LAST);
  }

  private static Path lines(String name, int count, IntFunction<String> line) throws IOException {
    return Cli.jsonLines(
        folder.resolve(name + ".jsonl"),
        IntStream.range(0, count).mapToObj(line).toArray(String[]::new));
  }
}
