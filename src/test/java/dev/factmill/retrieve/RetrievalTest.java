package dev.factmill.retrieve;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static dev.factmill.cli.Cli.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Sparks;
import dev.factmill.cli.Cli;
import dev.factmill.store.RemoteDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetrievalTest {
  @TempDir Path folder;

  @Test
  void evidenceAndScoresDoNotDependOnTheNumberOfShards() throws IOException {
    // Few words and short pages, so that many pages tie.
    Random random = new Random(1);
    List<String> pages =
        IntStream.range(0, 600)
            .mapToObj(
                i ->
                    "{\"title\": \"%s (%d)\", \"text\": \"%s.\\n%s.\"}"
                        .formatted(words(random, 1), i, words(random, 2), words(random, 3)))
            .toList();
    Path dump = Files.write(folder.resolve("pages.jsonl"), pages);
    String[] claims = Stream.generate(() -> words(random, 4)).limit(200).toArray(String[]::new);

    List<JsonNode> one = retrieve(Cli.wiki(dump, "--shards", 1), claims);
    assertThat(one).allSatisfy(row -> assertThat(row.get("sentences")).hasSize(5));
    assertThat(retrieve(Cli.wiki(dump, "--shards", 4), claims)).isEqualTo(one);
  }

  @Test
  void claimsAreSearchedAsPlainWordsWhateverTheirLength() throws IOException {
    String longClaim = IntStream.range(0, 2000).mapToObj(i -> "w" + i).collect(joining(" "));
    List<JsonNode> found =
        retrieve(
            Cli.wiki(Cli.sample("dump.xml", folder), "--shards", 16),
            longClaim + " krill",
            "NOT a 1/2 \"krill: (low*",
            "København is large",
            "Mercury is a liquid metal",
            "?!");
    assertThat(found)
        .extracting(row -> row.get("sentences").path(0).path("page").asText())
        .containsExactly("Blue whale", "Blue whale", "Copenhagen", "Mercury (element)", "");
  }

  @Test
  void aMissingOrAlteredShardIsAnErrorNotFewerHits() throws IOException {
    Path wiki = Cli.wiki(Cli.sample("dump.xml", folder), "--shards", 2);
    Path claims = Files.writeString(folder.resolve("claims.txt"), "Denmark");
    Object[] retrieve = {
      "retrieve", "--wiki", wiki, "--claims", claims, "--out", folder.resolve("o.jsonl")
    };
    Path file;
    try (Stream<Path> files = Files.walk(wiki)) {
      file = files.filter(path -> path.toString().endsWith(".cfs")).findAny().orElseThrow();
    }
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    assertThat(refused(retrieve)).contains("damaged", "checksum");
    Files.delete(file);
    assertThat(refused(retrieve)).contains("damaged", "missing");
    assertThat(folder.resolve("o.jsonl")).doesNotExist();
  }

  @Test
  void shardsOnAnotherFileSystemAreFetched() throws IOException {
    Path wiki = Cli.wiki(Cli.sample("dump.xml", folder), "--shards", 2);
    List<JsonNode> local = retrieve(wiki, "Blue whales eat krill");
    System.setProperty(RemoteDisk.PROPERTY, RemoteDisk.class.getName());
    try {
      assertThat(retrieve("remote://" + wiki, "Blue whales eat krill")).isEqualTo(local);
    } finally {
      System.clearProperty(RemoteDisk.PROPERTY);
    }
    try (Stream<Path> copies = Files.walk(Sparks.localFolder())) {
      assertThat(copies.filter(path -> path.toString().endsWith(".cfs"))).hasSize(2);
    }
  }

  private List<JsonNode> retrieve(Object wiki, String... claims) throws IOException {
    Path scratch = Files.createTempDirectory(folder, "run");
    Path out = scratch.resolve("evidence.jsonl");
    Path file = Files.write(scratch.resolve("claims.txt"), List.of(claims));
    ok("retrieve", "--wiki", wiki, "--claims", file, "--out", out);
    return rows(out);
  }

  private static String words(Random random, int count) {
    return Stream.generate(() -> "Word" + (int) Math.pow(30, random.nextDouble()))
        .limit(count)
        .collect(joining(" "));
  }
}
