package dev.factmill.wiki.markup;

import static dev.factmill.wiki.markup.WikitextRendererTest.renderer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.text.Language;
import dev.factmill.text.SentenceSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("reference")
class WikitextReferenceTest {
  private static final Path SHARED = Path.of(System.getProperty("factmill.shared", "../shared"));

  static List<String> cases() throws IOException {
    return Files.readAllLines(SHARED.resolve("cases/wikitext.jsonl"));
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(SHARED.resolve("data/wiki-dumps/wikitext"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void caseHolds(String line) throws IOException {
    JsonNode page = Json.MAPPER.readTree(line);
    String language = page.get("lang").asText();
    List<Paragraph> lead =
        renderer(language, Scope.LEAD)
            .render(page.get("title").asText(), page.get("wikitext").asText());
    String text = lead.stream().map(Paragraph::text).collect(joining(" "));
    page.get("abstract_contains").forEach(part -> assertThat(text).contains(part.asText()));
    page.get("abstract_lacks").forEach(part -> assertThat(text).doesNotContain(part.asText()));
    List<String> targets =
        lead.stream()
            .flatMap(paragraph -> paragraph.links().stream())
            .map(Paragraph.Link::target)
            .toList();
    page.path("links").forEach(target -> assertThat(targets).contains(target.asText()));
    if (page.has("sentences")) {
      SentenceSplitter splitter = SentenceSplitter.forLanguage(new Language(language));
      assertThat(lead.stream().mapToInt(paragraph -> splitter.split(paragraph.text()).size()).sum())
          .as(text)
          .isEqualTo(page.get("sentences").asInt());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void realPageLeaksNoMarkup(Path file) throws IOException {
    String raw = Files.readString(file);
    // One page was copied from a dump with its XML escapes still in place.
    String wikitext = raw.contains("&lt;ref") ? StringEscapeUtils.unescapeXml(raw) : raw;
    assertThat(renderer("en", Scope.LEAD).render("Page", wikitext)).isNotEmpty();
    for (Paragraph paragraph : renderer("en", Scope.ARTICLE).render("Page", wikitext)) {
      BrokenMarkupTest.assertWellFormed(paragraph);
      // A category linked with a leading colon is shown, as on one of these pages.
      assertThat(paragraph.text().replace("See also Category:", ""))
          .doesNotContain("{{", "}}", "[[", "]]", "|", "''", "==", "__", "()", "(;", "(,")
          .doesNotContainPattern("</?[a-z]+[ />]|&#?\\w+;|(File|Datei|Category|Kategorie):");
    }
  }
}
