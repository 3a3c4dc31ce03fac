package dev.factmill.wiki;

import static dev.factmill.wiki.dump.TestDumps.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.text.Language;
import dev.factmill.wiki.dump.TestDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MentionsTest {
  @TempDir Path folder;

  @Test
  void theLongestUnambiguousNameIsLinked() throws IOException {
    String text =
        """
        She left New York City for York's walls.
        In York she saw Soul Food and read J.K. Rowling.
        York was dull, so It and the film bored Anna York in 1999.
        She met John Smith, who wrote C++ at the Bank of New York.
        She wrote Trip Notes.\
        """;
    String titles =
        "New_York_City,New_York,York,Soul_Food_(film),J._K._Rowling,It,Film,1999,John_Smith_(poet),"
            + "John_Smith_(judge),C++,C#,Bank_of_New_York,Trip_(film),Notes";
    assertThat(links(Language.ENGLISH, text, titles))
        .containsExactly(
            "0|New York City|New_York_City",
            "0|York|York",
            "1|J.K. Rowling|J._K._Rowling",
            "1|Soul Food|Soul_Food_(film)",
            "1|York|York",
            "3|Bank of New York|Bank_of_New_York",
            "3|C++|C++");
  }

  @Test
  void namesAreFoundInScriptsWithoutSpacesOrCapitals() throws IOException {
    assertThat(links(new Language("zh"), "他在北京大学学习，住在上海。", "北京,北京大学,大学,上海,他"))
        .containsExactly("0|上海|上海", "0|北京大学|北京大学");
  }

  /** The line, anchor and target of each link from a page with the given text. */
  private List<String> links(Language language, String text, String titles) throws IOException {
    StringBuilder pages = new StringBuilder(json("title", "Trip Notes", "text", text));
    for (String title : titles.split(",", -1)) {
      pages.append(json("id", title, "text", "A page."));
    }
    Path file = Files.writeString(folder.resolve("pages.jsonl"), pages);
    return Parsed.of(
            TestDumps.open(file, language), folder.resolve("wiki"), "parse.max-split-size", "400")
        .rows(Table.LINKS)
        .stream()
        .map(row -> row.substring("Trip Notes|".length(), row.lastIndexOf('|')))
        .toList();
  }
}
