package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored indexes hold the terms pinned here: to change one is to change the index format. */
class AnalysersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          en | Beyoncé’s albums are Denmark's best, in 2.5 km² | beyonc album denmark best 2.5 km2
          en-gb | Søren O’Neill of Łódź 's running | soren o'neil lodz run
          da | Timbalands får og USA's bøger på Ærø, én idé | timbaland får usa bøg ærø ide
          nb | Bøkene om Norges fjorder | bøk norg fjord
          sv | Böckerna om Malmös öar | böck malmö öar
          de | Die Häuser der Straße | hau stras
          fr | L’histoire des châteaux | histoir chateau
          ru | Москва́ и улицы | москв улиц
          el | Οι πόλεις της Ελλάδας | πολ ελλαδ
          tr | İstanbul'da ve Irmak | istanbul ırmak
          zh-yue | 北京大学 ABC | 北京 京大 大学 abc
          ko | 서울은 | 서울 울은
          th | แมวและทะเล | แมว ทะเล
          vi | Hà Nội là thủ đô | hà nội là thủ đô
          """)
  void pinsSearchTerms(String language, String text, String terms) {
    assertTerms(Analysers.forLanguage(new Language(language)), text, terms);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          en | The Who's Beyoncé, J.K. O’Shea and Jay-Z 's | the who beyonce j k o shea and jay z
          da | Timbalands får på Ærø, Café USA's | timbalands får på ærø cafe usa
          fr | L'Été à Nîmes | l ete a nimes
          tr | İzmir'de Işık | izmir de isik
          el | Αθήνα ΟΔΟΣ | αθηνα οδος
          ru | Москва́ Йошкар-Ола | москва йошкар ола
          ja | 東京タワーがABC𠮷 | 東 京 タ ワ ー が abc 𠮷
          ko | 서울은 | 서 울 은
          hi | नई दिल्ली | नई दिल्ली
          """)
  void pinsNameTerms(String language, String text, String terms) {
    assertTerms(Analysers.forNames(new Language(language)), text, terms);
  }

  @ParameterizedTest
  @CsvSource({"da,Peru", "da,Haiti", "da,Malmø", "da,Andersen", "de,Obama", "sv,Peru", "nn,Oslo"})
  void aGenitiveReachesItsName(String language, String name) {
    Analyzer analyser = Analysers.forLanguage(new Language(language));
    assertThat(Analysers.terms(analyser, name + "s"))
        .hasSize(1)
        .isEqualTo(Analysers.terms(analyser, name));
  }

  @Test
  void namesKeepTheirOffsets() throws IOException {
    String text = "😀 Beyonce\u0301's (U.S.) tour";
    List<String> words = new ArrayList<>();
    try (TokenStream stream = Analysers.forNames(Language.ENGLISH).tokenStream("", text)) {
      OffsetAttribute offsets = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        words.add(text.substring(offsets.startOffset(), offsets.endOffset()));
      }
    }
    assertThat(words).containsExactly("Beyonce\u0301", "U", "S", "tour");
  }

  @Test
  void cutsAWordTooLongToIndex() {
    assertThat(Analysers.terms(Analysers.forNames(Language.ENGLISH), "a".repeat(300)))
        .containsExactly("a".repeat(255), "a".repeat(45));
  }

  private static void assertTerms(Analyzer analyser, String text, String terms) {
    for (Normalizer.Form form : List.of(Normalizer.Form.NFC, Normalizer.Form.NFD)) {
      assertThat(String.join(" ", Analysers.terms(analyser, Normalizer.normalize(text, form))))
          .isEqualTo(terms);
    }
  }
}
