package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NounPhrasesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          en | Saving Private Ryan is a long war film. | Saving Private Ryan; long war film
          en | The Bank of England hired J. K. Lee. | The Bank of England; Bank of England; Bank; England; J. K. Lee
          en | In 1970, Denmark's team watched Apollo 13. | Denmark; team; Apollo 13
          da | Ida Holm er en dansk skuespiller fra Århus. | Ida Holm; dansk skuespiller; Århus
          da | Han har arbejdet med rapperen Timbaland. | rapperen Timbaland; Timbaland
          """)
  void findsPhrasesAndNames(String language, String claim, String phrases) {
    assertThat(NounPhrases.forLanguage(new Language(language)).in(claim))
        .containsExactly(phrases.split("; ", -1));
  }

  @Test
  void findsNothingWithoutAModelOrWords() {
    assertThat(NounPhrases.forLanguage(new Language("de")).in("Berlin ist eine Stadt.")).isEmpty();
    assertThat(NounPhrases.forLanguage(Language.ENGLISH).in(" ")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ab ", "big ", "1 ", "a-", "A.", "😀"})
  @Timeout(30)
  void takesAVeryLongClaim(String unit) {
    String claim = unit.repeat(50_000) + " and Paris";
    assertThat(NounPhrases.forLanguage(Language.ENGLISH).in(claim)).endsWith("Paris");
  }
}
