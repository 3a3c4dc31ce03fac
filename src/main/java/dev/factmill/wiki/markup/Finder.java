package dev.factmill.wiki.markup;

/**
 * Finds a closing string. It remembers its last answer, so that many openers which share one far
 * closer, or have none, cost one search between them.
 */
final class Finder {
  private final String text;
  private final String needle;
  private int searchedFrom = Integer.MAX_VALUE;
  private int found;

  Finder(String text, String needle) {
    this.text = text;
    this.needle = needle;
  }

  /** Where the needle next starts, in either case, or the text's length if it never does. */
  int next(int from) {
    if (from < searchedFrom || from > found) {
      searchedFrom = from;
      int at = text.indexOf(needle.charAt(0), from);
      while (at >= 0 && !text.regionMatches(true, at, needle, 0, needle.length())) {
        at = text.indexOf(needle.charAt(0), at + 1);
      }
      found = at < 0 ? text.length() : at;
    }
    return found;
  }
}
