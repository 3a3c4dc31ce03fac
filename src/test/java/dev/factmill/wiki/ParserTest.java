package dev.factmill.wiki;

import static dev.factmill.wiki.dump.TestDumps.export;
import static dev.factmill.wiki.dump.TestDumps.json;
import static dev.factmill.wiki.dump.TestDumps.open;
import static dev.factmill.wiki.dump.TestDumps.page;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import dev.factmill.store.Snapshot.Counts;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.TestDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ParserTest {
  @TempDir Path folder;
  private Path wiki;

  @BeforeEach
  void nameTheWiki() {
    wiki = folder.resolve("my wiki [1] {a,b}*?: 100% x=y");
  }

  @Test
  void everyPageEndsInOneCountAndArticlesInTheTables() throws IOException {
    String novel = "'''Tide''' is a [[novel]]. It is about the [[sea|ocean]].\n== Plot ==\nLong.";
    Dump dump =
        dump(
            export(
                "en",
                page(1, "Tide: A Novel", novel),
                page(2, "Talk:Tide", "#REDIRECT [[Sea]]").replace("<ns>0", "<ns>1"),
                page(3, "Talk:Old", "No namespace is stated.").replace("<ns>0</ns>", ""),
                page(4, "Stub", "{{stub}}"),
                page(5, "Huge", "x".repeat(2000)),
                page(6, "Sea", "#UNKNOWNWORD [[Ocean]]")
                    .replace("<ns>", "<redirect title=\"Ocean\" /><ns>"),
                page(0, "Tide: A Novel", "An older revision."),
                page(8, "Data", "{}").replace("<text>", "<model>json</model><text>")));
    Parsed parsed = Parsed.of(dump, wiki, "parse.max-page-size", "1000");

    assertThat(parsed.counts()).isEqualTo(new Counts(8, 1, 1, 2, 2, 1, 1, 2));
    assertThat(parsed.rows(Table.ABSTRACTS))
        .containsExactly("1|1001|Tide: A Novel|Tide is a novel. It is about the ocean.");
    assertThat(parsed.rows(Table.SENTENCES))
        .containsExactly(
            "Tide: A Novel|0|Tide is a novel.", "Tide: A Novel|1|It is about the ocean.");
    assertThat(parsed.rows(Table.LINKS))
        .containsExactly("Tide: A Novel|0|novel|Novel|Novel", "Tide: A Novel|1|ocean|Ocean|Sea");
    assertThat(parsed.snapshot().corpus().indexUrl())
        .isEqualTo("https://en.wikipedia.org/w/index.php");
    assertThat(parsed.snapshot().index()).isNull();
    assertThat(filesIn(wiki)).as("the manifest, each table, the ledger and its hashes").hasSize(7);
  }

  @Test
  void redirectsAreFollowedToTheirEndAndLoopsAreDropped() throws IOException {
    StringBuilder chain = new StringBuilder();
    for (int i = 0; i < 5; i++) {
      chain.append(page(10 + i, "R" + i, "#REDIRECT [[" + (i == 0 ? "A" : "R" + (i - 1)) + "]]"));
    }
    String xml =
        export(
            "de",
            page(1, "A", "#WEITERLEITUNG [[B#Part]]"),
            page(2, "B", "#redirect:[[c]]"),
            page(3, "C", "Siehe [[R4]] und [[X]]."),
            page(4, "X", "#REDIRECT [[Y]]"),
            page(5, "Y", "#REDIRECT [[X]]"),
            page(6, "Z", "#REDIRECT [[X]]"),
            page(7, "S", "#REDIRECT [[S]]"),
            chain.toString());
    Parsed parsed = Parsed.of(dump(xml), wiki, "parse.max-split-size", "1000");

    assertThat(parsed.rows(Table.ABSTRACTS)).containsExactly("3|1003|C|Siehe R4 und X.");
    assertThat(parsed.rows(Table.REDIRECTS))
        .containsExactly("A|C", "B|C", "R0|C", "R1|C", "R2|C", "R3|C", "R4|C");
    assertThat(parsed.rows(Table.LINKS)).containsExactly("C|0|R4|C|R4", "C|0|X|X|X");
  }

  @Test
  void partsAndSplitsGiveTheTablesOfOneTask() throws IOException {
    String[] pages = new String[50];
    Arrays.setAll(
        pages,
        i ->
            page(
                i,
                "Ø" + i,
                (i % 5 == 0 ? "#REDIRECT " : "Ærø 潮 is here. See ") + "[[Ø" + (i + 4) + "]]"));
    Parsed plain = Parsed.of(dump(export("en", pages)), folder.resolve("plain"));
    Path parts = Files.createDirectory(folder.resolve("parts"));
    Files.writeString(parts.resolve("whole.xml"), export("en", pages));
    Files.write(
        parts.resolve("part.xml.bz2"), TestDumps.bzip2(export("en", Arrays.copyOf(pages, 20))));
    Parsed split = Parsed.of(open(parts), wiki, "parse.max-split-size", "3000");

    assertThat(split.counts()).isEqualTo(new Counts(70, 40, 10, 0, 0, 0, 20, 80));
    for (Table table : Table.values()) {
      assertThat(split.rows(table)).isNotEmpty().isEqualTo(plain.rows(table));
    }
  }

  @Test
  void ofOneIdUnderTwoTitlesTheNewestRevisionWins() throws IOException {
    String xml =
        export(
            "en",
            page(1, "Tide", "It was moved.").replace("1001", "2001"),
            page(1, "Tides", "It has the old title."),
            page(2, "Tides", "#REDIRECT [[Tide]]").replace("1002", "900"),
            page(3, "Ebb", "It was blanked."),
            page(3, "Ebb", "").replace("1003", "2003"),
            page(4, "Neap", "Neither is newer."),
            page(4, "Spring", "So both are kept."));
    Parsed parsed = Parsed.of(dump(xml), wiki, "parse.max-split-size", "500");

    assertThat(parsed.counts()).isEqualTo(new Counts(7, 3, 1, 0, 1, 0, 2, 3));
    assertThat(parsed.rows(Table.ABSTRACTS))
        .containsExactly(
            "1|2001|Tide|It was moved.",
            "4|1004|Neap|Neither is newer.",
            "4|1004|Spring|So both are kept.");
    assertThat(parsed.rows(Table.REDIRECTS)).containsExactly("Tides|Tide");
  }

  @Test
  @Timeout(60)
  void unclosedMarkupLeavesOtherPagesIntact() throws IOException {
    Dump dump =
        dump(
            export(
                "en",
                page(1, "Braces", "{{a".repeat(100_000)),
                page(2, "Brackets", "[[a".repeat(100_000)),
                page(3, "Notes", "<ref>".repeat(100_000)),
                page(4, "Tide", "It rises.")));
    assertThat(Parsed.of(dump, wiki).rows(Table.SENTENCES)).contains("Tide|0|It rises.");
  }

  @Test
  void feverKeepsItsNumbersAndIds() throws IOException {
    String novel = "0\tOne .\tLink\nstray\n1\t\n2\tTwo .";
    String cafe = "0\tA -LRB- b -RRB- -COLON- c .\tb\tcaf\u00e9 (b)#History";
    Dump dump =
        dump(
            json("id", "", "text", "", "lines", "")
                + json("id", "Tide_-LRB-novel-RRB-", "text", "One . Two .", "lines", novel)
                + json("id", "Caf\u00e9", "text", "", "lines", cafe)
                + json("id", "Rose\u0301", "text", "", "lines", "3\tPink ."));
    Parsed parsed = Parsed.of(dump, wiki);

    assertThat(parsed.counts()).isEqualTo(new Counts(4, 3, 0, 0, 1, 0, 0, 4));
    assertThat(parsed.rows(Table.SENTENCES))
        .containsExactly(
            "Cafe\u0301|0|A ( b ) : c .",
            FeverText.pageId("Ros\u00e9") + "|3|Pink .",
            "Tide_-LRB-novel-RRB-|0|One .",
            "Tide_-LRB-novel-RRB-|2|Two .");
    assertThat(parsed.rows(Table.LINKS))
        .containsExactly("Cafe\u0301|0|b|Cafe\u0301_-LRB-b-RRB-|Cafe\u0301_-LRB-b-RRB-");
    assertThat(parsed.rows(Table.REDIRECTS)).isEmpty();
  }

  @Test
  void aNumberThatFeverRepeatsMovesNoOtherSentence() throws IOException {
    String lines = "0\tOne .\n0\tAgain .\tsea\tSea\n1\tTwo .\n2\tThree .";

    Parsed parsed = Parsed.of(dump(json("id", "Tide", "lines", lines)), wiki);

    assertThat(parsed.rows(Table.SENTENCES))
        .containsExactly("Tide|0|One .", "Tide|1|Two .", "Tide|2|Three .", "Tide|3|Again .");
    assertThat(parsed.rows(Table.LINKS)).containsExactly("Tide|3|sea|Sea|Sea");
  }

  @Test
  void jsonLinesLosesNoText() throws IOException {
    Path file =
        write(
            json("id", "7", "title", "Tide", "text", "It rises.\n\nIt falls")
                + json("id", "7", "title", "Ebb", "text", "It ebbs.")
                + json("id", "sea_level", "text", "It is flat.")
                + json("id", null, "text", "Nobody named it.")
                + json("text", "Nobody named it.")
                + json("id", "8", "title", "Tide", "text", "It turns.")
                + json("id", "9", "title", "Tide", "text", "It turns.")
                + json("id", "Void", "text", null));
    Parsed parsed = Parsed.of(open(file, Language.ENGLISH), wiki, "parse.max-split-size", "200");

    assertThat(parsed.counts()).isEqualTo(new Counts(8, 4, 0, 0, 1, 0, 3, 6));
    List<String> abstracts = parsed.rows(Table.ABSTRACTS);
    assertThat(abstracts)
        .contains("7|null|Tide|It rises.\nIt falls\nIt turns.", "7|null|Ebb|It ebbs.")
        .anyMatch(row -> row.matches("\\d+\\|null\\|sea_level\\|It is flat."))
        .anyMatch(row -> row.matches("\\d+\\|null\\|untitled-[0-9a-f]{16}\\|Nobody named it."));
    assertThat(parsed.rows(Table.SENTENCES)).contains("Tide|1|It falls", "Tide|2|It turns.");
    assertThat(Parsed.of(open(file, Language.ENGLISH), folder.resolve("one")).rows(Table.ABSTRACTS))
        .isEqualTo(abstracts);
  }

  @Test
  void onlyAChangeOfContentOrSettingsParsesAgain() throws IOException {
    String xml = export("en", page(1, "Tide", "It rises.\n== More ==\nIt falls."));
    Parsed first = Parsed.of(dump(xml), wiki);
    Path renamed = Files.writeString(folder.resolve("renamed.xml"), xml);
    Parsed again = Parsed.of(open(renamed), wiki, "parse.max-split-size", "100");
    assertThat(first.unchanged()).isFalse();
    assertThat(again.unchanged()).isTrue();
    assertThat(again.snapshot()).isEqualTo(first.snapshot());

    Dump edited = dump(xml.replace("rises", "turns"));
    assertThat(Parsed.of(edited, wiki).snapshot().number()).isEqualTo(2);
    Parsed whole = Parsed.of(edited, wiki, "parse.scope", "article");
    assertThat(whole.rows(Table.SENTENCES)).containsExactly("Tide|0|It turns.", "Tide|1|It falls.");
    assertThat(first.rows(Table.SENTENCES)).containsExactly("Tide|0|It rises.");
  }

  @Test
  void twoParsesAtOncePublishOneSnapshot() throws Exception {
    Dump dump = dump(export("en", page(1, "Tide", "It rises.")));
    FutureTask<Parsed> other = new FutureTask<>(() -> Parsed.of(dump, wiki));
    new Thread(other).start();
    Parsed own = Parsed.of(dump, wiki);
    assertThat(other.get().snapshot()).isEqualTo(own.snapshot());
    assertThat(other.get().unchanged()).isNotEqualTo(own.unchanged());
    assertThat(filesIn(wiki))
        .as("the manifest, abstracts, sentences, ledger and hashes")
        .hasSize(5);
  }

  @Test
  void aFailureLeavesNoFile() throws IOException {
    String xml = export("en", page(1, "Tide", "It rises."), page(2, "Ebb", "It falls."));
    Dump truncated = dump(xml.substring(0, xml.indexOf("falls")));
    assertThatThrownBy(() -> Parsed.of(truncated, wiki))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(truncated.name() + ", line 14: the dump is truncated or damaged");

    Dump noArticle = dump(export("en", page(1, "Ebb", "#REDIRECT [[Tide]]")));
    assertThatThrownBy(() -> Parsed.of(noArticle, wiki))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(noArticle.name() + ": no article");
    assertThat(filesIn(wiki)).isEmpty();
  }

  private static List<Path> filesIn(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private Dump dump(String content) throws IOException {
    return open(write(content));
  }

  private Path write(String content) throws IOException {
    return Files.writeString(folder.resolve("dump"), content);
  }
}
