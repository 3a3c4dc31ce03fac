package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnglishTextTest {
  @ParameterizedTest
  @CsvSource({
    "true, Copenhagen is the capital of Denmark.",
    "true, Ribe is a town.",
    "false, De to byer ligger i Jylland.",
    "false, The Beatles var et band fra Liverpool.",
    "false, Was ist die Hauptstadt an der Donau in Ungarn heute?",
    "false, Amsterdam is de hoofdstad van Nederland en ligt in Holland.",
    "false, 東京は日本の首都です。"
  })
  void onlyEnglishIsEnglish(boolean english, String text) {
    assertThat(EnglishText.isEnglish(List.of(text))).isEqualTo(english);
  }
}
