package dev.factmill.wiki.markup;

/**
 * Control characters that one pass leaves for a later one. Pages cannot forge them: the first pass
 * removes control characters, and entities never decode to one.
 */
final class Marks {
  /** Something that a reader would see was dropped here, so punctuation may have been orphaned. */
  static final char GAP = '\u0001';

  /** Shows nothing, but keeps apart the markup on either side, as {@code <nowiki/>} does. */
  static final char FENCE = '\u0002';

  /** A gap where a figure stood, so that an aside such as "(aged )" says nothing. */
  static final char HOLE = '\u0005';

  static final char LINK_START = '\u0003';
  static final char LINK_END = '\u0004';

  private Marks() {}

  /** Whether anything was dropped from the text. */
  static boolean hasGap(String text) {
    return text.indexOf(GAP) >= 0 || text.indexOf(HOLE) >= 0;
  }

  /** The first index from {@code from} that is no space or mark, or else {@code to}. */
  static int skipBlank(CharSequence text, int from, int to) {
    int at = from;
    while (at < to && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  /** A table that says of each ASCII character whether it is a control or one of {@code chars}. */
  static boolean[] controlsAnd(String chars) {
    boolean[] table = new boolean[128];
    for (char c = 0; c < table.length; c++) {
      table[c] = c < ' ' || chars.indexOf(c) >= 0;
    }
    return table;
  }

  /** The first index from {@code from} of a character in the table, or else {@code to}. */
  static int next(boolean[] table, String text, int from, int to) {
    for (int at = from; at < to; at++) {
      char c = text.charAt(at);
      if (c < table.length && table[c]) {
        return at;
      }
    }
    return to;
  }

  /** How many times the character at {@code from} stands in a row. */
  static int run(String text, int from, int to) {
    int at = from + 1;
    while (at < to && text.charAt(at) == text.charAt(from)) {
      at++;
    }
    return at - from;
  }
}
