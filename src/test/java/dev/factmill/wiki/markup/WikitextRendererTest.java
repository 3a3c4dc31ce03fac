package dev.factmill.wiki.markup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.text.Language;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WikitextRendererTest {
  private final WikitextRenderer english = renderer("en", Scope.LEAD);

  static WikitextRenderer renderer(String language, Scope scope) {
    return new WikitextRenderer(new Site(new Language(language), Map.of(), true), scope);
  }

  static Stream<Arguments> leads() throws IOException {
    return IOUtils.toString(
            WikitextRendererTest.class.getResource("leads.txt"), StandardCharsets.UTF_8)
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> Arguments.of((Object[]) line.split(" ⇒ ", -1)));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("leads")
  void rendersWhatAReaderSees(String language, String wikitext, String lead) {
    WikitextRenderer renderer = renderer(language, Scope.LEAD);
    for (String lineBreak : List.of("\n", "\r\n")) {
      assertThat(text(renderer.render("Elm (tree)", wikitext.replace("¶", lineBreak))))
          .isEqualTo(lead);
    }
  }

  @Test
  void linksCoverTheirAnchorsAndNameArticlesOnly() {
    String wikitext =
        "({{IPA-en|x}}) [[otter]]s, [[ caf%C3%A9_au&nbsp;lait#Uses | ''milk'' ]] e\u0301"
            + " [[:e\u0301cu]]<nowiki/>s [[Help:Elm|a]] [[#Uses|b]] [[:de:Ulme|c]] [[C++]]"
            + " {{nowrap|[[a|b]]}} {{HMS|Tern|1927|6}} [[{{live}} elm|d]]";
    assertThat(links(english, wikitext))
        .containsExactly(
            "otters→Otter",
            "milk→Café au lait",
            "écu→Écu",
            "C++→C++",
            "b→A",
            "HMS Tern→HMS Tern (1927)");
  }

  @Test
  void trailsFollowTheScript() {
    assertThat(links(english, "[[å]]en [[мост]]ом [[塔]]は [[a]]B"))
        .containsExactly("åen→Å", "мостом→Мост", "塔→塔", "a→A");
  }

  @Test
  void siteinfoAddsNamespacesAndSetsCase() {
    Site site =
        new Site(Language.ENGLISH, Map.of(0, "", 6, "Scan", 14, "Shelf", 100, "Recipe"), false);
    WikitextRenderer renderer = new WikitextRenderer(site, Scope.LEAD);
    String wikitext = "[[scan:a|b]][[elm]] [[Recipe:Soup|soup]] [[Shelf:Trees]] [[:ash]]";
    assertThat(text(renderer.render("Elm", wikitext))).isEqualTo("elm soup ash");
    assertThat(links(renderer, wikitext)).containsExactly("elm→elm", "ash→ash");
  }

  @Test
  void anArticleHasEverySectionButNoHeading() {
    String wikitext = "Lead\n==A==\n===B {{anchor|b}}===\nOne\n{|\n|x\n==C==\n|y\n|}\nTwo\n==D==";
    assertThat(text(renderer("en", Scope.ARTICLE).render("Elm", wikitext)))
        .isEqualTo("Lead¶One¶Two");
    assertThat(english.render("Elm", "==A==\nOne")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#REDIRECT [[Elm tree]]",
        " #redirect:[[elm_tree|x]]\n{{R from move}}",
        "#WEITERLEITUNG [[Elm tree#Part]]",
        "#ΑΝΑΚΑΤΕΥΘΥΝΣΗ\n[[:Elm%20tree]]",
        "#YÖNLENDİRME [[Elm tree]]",
        "＃転送 [[Elm tree]]"
      })
  void findsRedirects(String wikitext) {
    assertThat(english.redirectTarget(wikitext)).contains("Elm tree");
    assertThat(english.render("Elm", wikitext)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "# [[Elm]]", "#First [[Elm]]", "a #REDIRECT [[Elm]]", "#REDIRECT [[Elm"})
  void otherPagesAreNoRedirects(String wikitext) {
    assertThat(english.redirectTarget(wikitext)).isEmpty();
  }

  @Test
  void normalisesTitles() {
    assertThat(
            Stream.of(" elm__tree ", "100% elm", "5%de", "ßa", "თელა").map(english::normaliseTitle))
        .containsExactly("Elm tree", "100% elm", "5%de", "ßa", "თელა");
    assertThat(renderer("tr", Scope.LEAD).normaliseTitle("istanbul")).isEqualTo("İstanbul");
  }

  private static String text(List<Paragraph> paragraphs) {
    return paragraphs.stream().map(Paragraph::text).collect(joining("¶"));
  }

  private static List<String> links(WikitextRenderer renderer, String wikitext) {
    Paragraph paragraph = renderer.render("Elm", wikitext).get(0);
    return paragraph.links().stream()
        .map(link -> paragraph.text().substring(link.start(), link.end()) + "→" + link.target())
        .toList();
  }
}
