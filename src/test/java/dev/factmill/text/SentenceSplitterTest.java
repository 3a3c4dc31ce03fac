package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SentenceSplitterTest {
  static Stream<String> examples() throws IOException {
    return IOUtils.resourceToString("/dev/factmill/text/sentences.txt", StandardCharsets.UTF_8)
        .lines()
        .filter(line -> !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void splitsWhereMarked(String example) {
    String[] parts = example.split(" ", 2);
    String paragraph = parts[1].replace(" ¶ ", " ").replace("¶", "");
    assertThat(split(parts[0], paragraph)).containsExactly(parts[1].split(" ?¶ ?", -1));
  }

  @Test
  void cutsThaiAtTheFirstSpaceAfterASentencesLength() {
    String clause = "กรุงเทพมหานครเป็นเมืองหลวงของประเทศไทย";
    String three = String.join(" ", clause, clause, clause);
    assertThat(split("th", three + " " + clause)).containsExactly(three, clause);
  }

  @Test
  void everyLanguageHasASplitter() {
    for (String code : Locale.getISOLanguages()) {
      assertThat(split(code, "Xavier sings. Zorro rides.")).as(code).hasSize(2);
    }
  }

  @Test
  void findsNothingInWhiteSpace() {
    assertThat(split("en", " \n\u00a0\t")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", ".", ". ", "a.", "A. ", "(", "\"", ".)", ". (", "。", "Ab. ", ".[1"})
  @Timeout(30)
  void takesAMegabyteOfAnything(String unit) {
    String text = unit.repeat(1_000_000 / unit.length());
    for (String language : List.of("en", "fi")) {
      assertCovers(text, SentenceSplitter.forLanguage(new Language(language)).split(text));
    }
  }

  @Provide
  Arbitrary<String> punctuatedText() {
    String pieces =
        " | | |.|.|. |!|?|…|。|;|(|)|[|]|\"|“|”|»|''|``|-LRB-|-RRB-|\n|\u00a0|-|3|A|e|The|ca|Ab|中|😀";
    return Arbitraries.of(pieces.split("\\|", -1))
        .list()
        .ofMaxSize(30)
        .map(l -> String.join("", l));
  }

  @Property(seed = "1", tries = 5000)
  void spansAreTrimmedAndCoverTheText(@ForAll("punctuatedText") String text) {
    for (String language : List.of("en", "da", "el")) {
      assertCovers(text, SentenceSplitter.forLanguage(new Language(language)).split(text));
    }
  }

  private static void assertCovers(String text, List<Span> spans) {
    String spaced = text.replace('\u00a0', ' ');
    StringBuilder outside = new StringBuilder();
    int end = 0;
    for (Span span : spans) {
      outside.append(spaced, end, span.start());
      end = span.end();
    }
    assertThat(outside + spaced.substring(end)).isBlank();
    assertThat(spans.stream().map(span -> span.of(spaced)))
        .allMatch(sentence -> !sentence.isEmpty() && sentence.equals(sentence.strip()));
  }

  private static List<String> split(String language, String text) {
    return SentenceSplitter.forLanguage(new Language(language)).split(text).stream()
        .map(span -> span.of(text))
        .toList();
  }
}
