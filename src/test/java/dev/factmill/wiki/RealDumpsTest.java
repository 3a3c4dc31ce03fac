package dev.factmill.wiki;

import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.store.Snapshot.Counts;
import dev.factmill.text.Language;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.TestDumps;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public dumps, against the counts that their SOURCE.md states. */
@Tag("reference")
class RealDumpsTest {
  private static final Path DATA =
      Path.of(System.getProperty("factmill.shared", "../shared")).resolve("data");

  @TempDir Path folder;

  /** SOURCE.md counts the redirects of all namespaces; those outside the main one are given too. */
  @ParameterizedTest
  @CsvSource({
    "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2, en, 206, 205, 100, 1",
    "enwiki-table-markup.xml.bz2, en, 5, 5, 0, 0",
    "bgwiki-latest-pages-articles-shortened.xml.bz2, bg, 3, 1, 0, 0",
    "enwiki-dbpedia-minidump.xml.bz2, en, 27, 26, 2, 0",
    "dawiki-dbpedia-minidump.xml.bz2, en, 1, 1, 0, 0",
    "elwikivoyage-pages-articles.xml.bz2, el, 2040, 1518, 240, 32",
    "elwikivoyage-p2566p2583-multistream*, el, 17, 16, 0, 0"
  })
  void exports(String name, String language, int pages, int main, int redirects, int elsewhere)
      throws IOException {
    Dump dump = TestDumps.open(DATA.resolve("wiki-dumps").resolve(name));
    Parsed parsed = Parsed.of(dump, folder.resolve("whole"));
    Counts counts = parsed.counts();

    assertThat(dump.language().code()).isEqualTo(language);
    assertThat(counts.pages()).isEqualTo(pages);
    assertThat(counts.articles() + counts.redirects() + counts.empty()).isEqualTo(main);
    assertThat(counts.otherNamespaces()).isEqualTo(pages - main);
    assertThat(counts.redirects()).isEqualTo(redirects - elsewhere);
    assertThat(counts.empty()).isLessThanOrEqualTo(main / 10);
    assertThat(parsed.rows(Table.ABSTRACTS)).hasSize((int) counts.articles());

    String fifth = Long.toString(dump.bytes() / 5);
    Parsed split = Parsed.of(dump, folder.resolve("split"), "parse.max-split-size", fifth);
    assertThat(split.counts()).isEqualTo(counts);
    for (Table table : Table.values()) {
      assertThat(split.rows(table)).isEqualTo(parsed.rows(table));
    }
  }

  @Test
  void feverPages() throws IOException {
    Parsed parsed = Parsed.of(TestDumps.open(DATA.resolve("fever-dev-subset")), folder);
    assertThat(parsed.counts()).isEqualTo(new Counts(718, 716, 0, 0, 2, 0, 0, 4688));
  }

  @Test
  void danishAbstracts() throws IOException {
    Dump dump = TestDumps.open(DATA.resolve("dawiki-abstracts"), Language.DANISH);
    Parsed parsed = Parsed.of(dump, folder);
    assertThat(parsed.counts().articles()).isEqualTo(29_681);
    assertThat(parsed.rows(Table.LINKS)).contains("Frederik_1.|0|Danmark|Danmark|Danmark");
  }

  @Test
  void pagesWithNullIds() throws IOException {
    Path file = DATA.resolve("fever-train-pagetext/pages_en.jsonl.gz");
    Parsed parsed = Parsed.of(TestDumps.open(file, Language.ENGLISH), folder);
    assertThat(parsed.counts().articles()).isEqualTo(2419);
    assertThat(parsed.rows(Table.ABSTRACTS))
        .filteredOn(row -> !row.contains("|untitled-"))
        .hasSize(955);
  }
}
