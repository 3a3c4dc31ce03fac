package dev.factmill.text;

import static dev.factmill.text.Characters.at;
import static dev.factmill.text.Characters.isClosingBracket;
import static dev.factmill.text.Characters.isInWord;
import static dev.factmill.text.Characters.isQuote;
import static dev.factmill.text.Characters.isSpace;
import static dev.factmill.text.Characters.isTerminal;
import static dev.factmill.text.Characters.skipSpace;

/**
 * A place where a sentence may end: a run of terminal marks and whatever closes after them.
 *
 * @param start the first mark
 * @param marksEnd after the last mark
 * @param end after the closing quotes, brackets and footnote numbers
 * @param next the first character after that which is no space
 */
record Stop(String text, int start, int marksEnd, int end, int next) {
  /** Bounds every look around a stop, and so keeps splitting linear. */
  private static final int LONGEST_WORD = 30;

  static Stop startingAt(String text, int start) {
    int marksEnd = start + 1;
    while (isTerminal(at(text, marksEnd)) || isLoneDot(text, marksEnd + 1)) {
      marksEnd++;
    }
    int end = marksEnd;
    for (int after = afterCloser(text, end); after > end; after = afterCloser(text, end)) {
      end = after;
    }
    return new Stop(text, start, marksEnd, end, skipSpace(text, end));
  }

  private static boolean isLoneDot(String text, int index) {
    return at(text, index) == '.' && at(text, index - 1) == ' ' && !isInWord(at(text, index + 1));
  }

  private static int afterCloser(String text, int index) {
    char c = at(text, index);
    // Chinese has no space before an opening quote, so there it must not pass for a German closer.
    if (isClosingBracket(c) || (isQuote(c) && !(c == '“' && isInWord(at(text, index + 1))))) {
      return index + 1;
    }
    if (c == '[') {
      int digitsEnd = index + 1;
      while (Character.isDigit(at(text, digitsEnd))) {
        digitsEnd++;
      }
      return at(text, digitsEnd) == ']' ? digitsEnd + 1 : index;
    }
    // French and tokenised text set a closer off with spaces.
    int apart = skipSpace(text, index);
    char far = at(text, apart);
    boolean closes = isClosingBracket(far) || far == '»' || far == '”';
    return closes && isSpace(at(text, apart + 1)) ? apart + 1 : index;
  }

  char mark() {
    return text.charAt(marksEnd - 1);
  }

  /** Whether a quote or bracket closes here. */
  boolean closes() {
    return end > marksEnd;
  }

  /** The word before the marks, with the full stops inside it: {@code U.S} or {@code 2.5}. */
  String word() {
    return wordEndingAt(start);
  }

  /** The word before {@link #word}, without a last full stop; empty after other punctuation. */
  String wordBefore() {
    int space = start - word().length() - 1;
    if (!isSpace(at(text, space))) {
      return "";
    }
    return wordEndingAt(at(text, space - 1) == '.' ? space - 1 : space);
  }

  private String wordEndingAt(int wordEnd) {
    int from = wordEnd;
    while (wordEnd - from < LONGEST_WORD && continuesWord(from - 1)) {
      from--;
    }
    return from < wordEnd ? text.substring(from, wordEnd) : "";
  }

  private boolean continuesWord(int index) {
    char c = at(text, index);
    if (c == '-' || c == '–') {
      // J.-P. and 2018-19, but not ex-U.S.
      return at(text, index - 1) == '.'
          || (Character.isDigit(at(text, index - 1)) && Character.isDigit(at(text, index + 1)));
    }
    boolean joins = c == '.' || c == '\'' || c == '’' || c == '/' || c == '&' || c == ',';
    return isInWord(c) || (joins && isInWord(at(text, index - 1))) || c == '°';
  }

  /** Where the next word starts, after any opening quotes, brackets and dashes. */
  int nextWordStart() {
    int index = next;
    while (index < text.length() && index - next < LONGEST_WORD && !isInWord(text.charAt(index))) {
      index++;
    }
    return index;
  }

  /** The next run of letters and digits, with its full stop if it is an initial. */
  String nextWord() {
    int from = nextWordStart();
    int to = from;
    while (to - from < LONGEST_WORD && isInWord(at(text, to))) {
      to++;
    }
    return text.substring(from, to == from + 1 && at(text, to) == '.' ? to + 1 : to);
  }
}
