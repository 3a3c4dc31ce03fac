package dev.factmill.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.UnicodeSet;

/** The classes of characters that bear on where a sentence ends. */
final class Characters {
  private static final String OPENING = "([{（［【「『《〈“„«»\"";
  private static final String CLOSING = ")]}）］】」』》〉”“»«\"";

  /** Unicode's sentence terminals, the ellipsis and the Tibetan shad. */
  private static final UnicodeSet TERMINALS =
      new UnicodeSet("[[:Sentence_Terminal:]…\\u0f0d\\u037e]").freeze();

  private Characters() {}

  static boolean isTerminal(char c) {
    return c < 0x80 ? c == '.' || c == '!' || c == '?' : TERMINALS.contains(c);
  }

  /** No-break spaces too. */
  static boolean isSpace(char c) {
    return c == ' ' || Character.isWhitespace(c) || (c >= 0xa0 && Character.isSpaceChar(c));
  }

  static boolean isQuote(char c) {
    int type = Character.getType(c);
    return c == '"'
        || c == '\''
        || c == '„'
        || type == Character.INITIAL_QUOTE_PUNCTUATION
        || type == Character.FINAL_QUOTE_PUNCTUATION;
  }

  static boolean isOpeningBracket(char c) {
    return Character.getType(c) == Character.START_PUNCTUATION && !isQuote(c);
  }

  static boolean isClosingBracket(char c) {
    return Character.getType(c) == Character.END_PUNCTUATION;
  }

  /** The bracket or quotation mark that closes {@code c}, or 0 if it opens nothing. */
  static char closerOf(char c) {
    int index = c == ' ' || Character.isLetterOrDigit(c) ? -1 : OPENING.indexOf(c);
    return index < 0 ? 0 : CLOSING.charAt(index);
  }

  /** In a script that begins sentences with capitals; Georgian's letters are not. */
  static boolean isSmallLetter(char c) {
    return Character.isLowerCase(c)
        && (c < 0x80
            || UCharacter.getIntPropertyValue(c, UProperty.SENTENCE_BREAK)
                == UCharacter.SentenceBreak.LOWER);
  }

  static boolean isInWord(char c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  /** The character at {@code index}, or a space outside the text. */
  static char at(String text, int index) {
    return index < 0 || index >= text.length() ? ' ' : text.charAt(index);
  }

  /** The first index from {@code from} that holds no space. */
  static int skipSpace(String text, int from) {
    int index = from;
    while (index < text.length() && isSpace(text.charAt(index))) {
      index++;
    }
    return index;
  }
}
