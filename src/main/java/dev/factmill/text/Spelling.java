package dev.factmill.text;

import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.jspecify.annotations.Nullable;

/** Evens out the ways in which one word is typed, before any analyser sees it. */
final class Spelling {
  private static final int LONGEST_FOLDING = 4;

  private final @Nullable String ownLetters;

  private Spelling(@Nullable String ownLetters) {
    this.ownLetters = ownLetters;
  }

  /** Folds accents where the language's alphabet is listed: other stemmers rely on theirs. */
  static Spelling forSearch(Language language) {
    return new Spelling(ownLetters(language));
  }

  /** Folds accents in every language. */
  static Spelling forNames(Language language) {
    String own = ownLetters(language);
    return new Spelling(own == null ? "" : own);
  }

  private static @Nullable String ownLetters(Language language) {
    String lower =
        switch (language.base().code()) {
          case "en" -> "";
          case "da", "no", "nb", "nn" -> "æøå";
          case "sv", "fi" -> "åäö";
          case "de" -> "äöü";
          default -> null;
        };
    return lower == null ? null : lower + lower.toUpperCase(Locale.ROOT);
  }

  /**
   * Composed, with one kind of apostrophe, and with no possessive 's, stress mark or soft hyphen.
   */
  String even(String text) {
    if (isEven(text)) {
      return text;
    }
    String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
    char[] in = composed.toCharArray();
    StringBuilder out = new StringBuilder(in.length);
    char[] folded = new char[LONGEST_FOLDING];
    for (int i = 0; i < in.length; i++) {
      char c = in[i];
      if (isPossessive(composed, i)) {
        i++;
      } else if (isApostrophe(c)) {
        out.append('\'');
      } else if (c >= 0x80 && ownLetters != null && ownLetters.indexOf(c) < 0 && !isSilent(c)) {
        out.append(folded, 0, ASCIIFoldingFilter.foldToASCII(in, i, folded, 0, 1));
      } else if (!isSilent(c)) {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Whether the two characters from {@code at} are the English or Danish possessive ending. */
  static boolean isPossessive(String text, int at) {
    return isApostrophe(text.charAt(at))
        && text.regionMatches(true, at + 1, "s", 0, 1)
        && (at + 2 == text.length() || !Character.isLetterOrDigit(text.charAt(at + 2)));
  }

  private static boolean isApostrophe(char c) {
    return c == '\'' || c == '’' || c == '´';
  }

  /** A soft hyphen, or an accent that composed with no letter: Russian leads mark stress so. */
  static boolean isSilent(int c) {
    return c == 0xad || (c >= 0x300 && c <= 0x36f);
  }

  private static boolean isEven(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80 || c == '\'') {
        return false;
      }
    }
    return true;
  }
}
