package dev.factmill.wiki.markup;

/** MediaWiki's reading of the apostrophes on one line. */
final class Quotes {
  private Quotes() {}

  /**
   * Where a run of three is really an apostrophe beside italics, as in {@code ''Petrel'''s}, or -1.
   * That is so when bold and italics are both left open. The run after a one-letter word is
   * preferred, then the run after any word.
   */
  static int apostropheRun(String text, int lineStart, int lineEnd) {
    boolean italic = false;
    boolean bold = false;
    int best = -1;
    int bestRank = 0;
    for (int at = lineStart; at < lineEnd; at++) {
      if (text.charAt(at) != '\'') {
        continue;
      }
      int run = Marks.run(text, at, lineEnd);
      italic ^= run == 2 || run >= 5;
      bold ^= run >= 3;
      int rank = run == 3 ? rank(text, lineStart, at) : 0;
      if (rank > bestRank) {
        best = at;
        bestRank = rank;
      }
      at += run - 1;
    }
    return italic && bold ? best : -1;
  }

  /** How many apostrophes of a run are text rather than markup. */
  static int shown(int run) {
    return run == 1 || run == 4 ? 1 : Math.max(0, run - 5);
  }

  private static int rank(String text, int lineStart, int at) {
    if (at == lineStart || text.charAt(at - 1) == ' ') {
      return 1;
    }
    return at - 1 == lineStart || text.charAt(at - 2) == ' ' ? 3 : 2;
  }
}
