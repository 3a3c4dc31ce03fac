package dev.factmill.store;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture is the demo's wiki as format 1 wrote it. It must open for ever: never rebuild it. */
class WikiFolderTest {
  @TempDir Path folder;
  private Path wiki;

  @BeforeEach
  void copyFixture() throws IOException {
    wiki = folder.resolve("wiki");
    PathUtils.copyDirectory(Path.of("src/test/resources/wiki-format-1"), wiki);
  }

  @Test
  void format1OpensWhole() throws IOException {
    Map.of("abstracts", 10, "sentences", 29, "links", 35, "redirects", 1)
        .forEach(
            (table, rows) ->
                assertThat(
                        ok(
                            "export",
                            "--wiki",
                            wiki,
                            "--table",
                            table,
                            "--out",
                            folder.resolve(table)))
                    .contains(" " + rows + (rows == 1 ? " row to " : " rows to ")));
    assertThat(bestEvidence("Blue whales feed on krill")).contains("almost entirely on krill");
    ok("index", "--wiki", wiki, "--shards", 2);
    assertThat(bestEvidence("København")).contains("Copenhagen is the capital");
  }

  @Test
  void searchUsesTheNewestSnapshotThatIsIndexed() throws IOException {
    Path dump = Cli.jsonLines(folder.resolve("new.jsonl"), "{'title': 'Krill', 'text': 'Tiny.'}");
    ok("parse", "--dump", dump, "--wiki", wiki, "--language", "en");
    assertThat(bestEvidence("krill")).contains("Blue whale");
    ok("index", "--wiki", wiki);
    assertThat(bestEvidence("krill")).contains("Tiny.");
  }

  @Test
  void ofTwoJobsThatFollowOneSnapshotOnlyTheFirstPublishes() throws IOException {
    WikiFolder stored = WikiFolder.at(new Storage(), wiki.toString());
    Optional<Snapshot> base = stored.newest();
    Optional<Snapshot> first = stored.publish(base, base.orElseThrow().corpus(), null);
    assertThat(stored.publish(base, base.get().corpus(), base.get().index())).isEmpty();
    assertThat(stored.newest()).isPresent().isEqualTo(first);
  }

  @Test
  void aNewerFormatIsRefusedByName() throws IOException {
    Files.writeString(wiki.resolve("snapshots/000003.json"), "{\"format\": 99}");
    assertThat(refused("index", "--wiki", wiki)).contains("format 99", "upgrade");
  }

  @Test
  void aFolderOfOtherFilesIsNoWiki() throws IOException {
    assertThat(refused("index", "--wiki", folder)).contains("no wiki here");
    assertThat(refused("parse", "--dump", Cli.sample("dump.xml", folder), "--wiki", folder))
        .contains("not a wiki folder");
  }

  @Test
  void aWikiStaysOneWithTheUsersFilesInIt() throws IOException {
    Files.writeString(wiki.resolve("README"), "Mine.");
    ok("parse", "--dump", Cli.sample("dump.xml", folder), "--wiki", wiki);
    assertThat(wiki.resolve("README")).hasContent("Mine.");
    assertThat(refused("parse", "--dump", folder.resolve("dump.xml"), "--wiki", wiki + "/README"))
        .contains("not a wiki folder");
  }

  private String bestEvidence(String claim) throws IOException {
    Path claims = Files.writeString(folder.resolve("claims.txt"), claim);
    Path out = folder.resolve("evidence.jsonl");
    ok("retrieve", "--wiki", wiki, "--claims", claims, "--out", out);
    return Cli.rows(out).get(0).at("/sentences/0").toString();
  }
}
