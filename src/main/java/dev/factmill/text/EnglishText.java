package dev.factmill.text;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells English from other text, so that English defaults are applied to nothing else. */
public final class EnglishText {
  /** Frequent in English, and rare as words of other languages. */
  private static final Set<String> TELLING =
      Set.of(
          "the", "of", "and", "with", "from", "that", "this", "has", "are", "were", "been", "not",
          "only", "which", "she", "his", "its", "they", "it");

  /** Frequent in English, and in a few other languages. */
  private static final Set<String> SHARED = Set.of("is", "was", "a", "an", "in", "to", "by", "on");

  /** Frequent in those other languages. */
  private static final Set<String> FOREIGN =
      Set.of("der", "die", "das", "ist", "und", "de", "het", "een", "en", "er", "og", "je", "il");

  private static final double TELLING_SHARE = 0.05;
  private static final double COMMON_SHARE = 0.2;
  private static final int FEW_WORDS = 100;

  private EnglishText() {}

  /** Whether the texts, taken together, are plainly English. */
  public static boolean isEnglish(List<String> texts) {
    List<String> words =
        texts.stream()
            .flatMap(text -> Stream.of(text.toLowerCase(Locale.ROOT).split("\\P{L}+")))
            .filter(word -> !word.isEmpty())
            .toList();
    List<String> common =
        words.stream().filter(word -> TELLING.contains(word) || SHARED.contains(word)).toList();
    if (Set.copyOf(common).size() < 2) {
      return false;
    }
    // A few short claims may well hold no telling word.
    return common.stream().filter(TELLING::contains).count() > TELLING_SHARE * words.size()
        || (words.size() < FEW_WORDS
            && words.stream().noneMatch(FOREIGN::contains)
            && common.size() > COMMON_SHARE * words.size());
  }
}
