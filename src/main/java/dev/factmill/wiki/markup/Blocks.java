package dev.factmill.wiki.markup;

import java.util.ArrayList;
import java.util.List;

/** The second pass: cuts a section into paragraphs and list items, without tables or hatnotes. */
final class Blocks {
  private final String text;
  private final List<String> blocks = new ArrayList<>();
  private int paragraphStart = -1;
  private int paragraphEnd;

  private Blocks(String text) {
    this.text = text;
  }

  /** The inline markup of each paragraph and list item. */
  static List<String> of(String section) {
    return new Blocks(Tables.remove(section)).split();
  }

  private List<String> split() {
    for (int start = 0; start < text.length(); ) {
      int end = Tables.lineEnd(text, start);
      line(start, end);
      start = end + 1;
    }
    endParagraph();
    return blocks;
  }

  private void line(int start, int end) {
    if (Marks.skipBlank(text, start, end) == end) {
      boolean somethingDropped = end > start && text.charAt(start) == Marks.GAP;
      if (!somethingDropped || !inMidSentence()) {
        endParagraph();
      }
      return;
    }
    int first = start;
    while (text.charAt(first) == Marks.GAP) {
      first++;
    }
    if (isListMarker(text.charAt(first))) {
      endParagraph();
      listItem(first, end);
    } else if (isBarePrefixedLink(first, end)) {
      endParagraph();
    } else if (text.startsWith("----", first)) {
      endParagraph();
      paragraphStart = first + Marks.run(text, first, end);
      paragraphEnd = end;
    } else if (paragraphStart >= 0 || !blocks.isEmpty() || !isItalicPointer(first, end)) {
      paragraphStart = paragraphStart < 0 ? start : paragraphStart;
      paragraphEnd = end;
    }
  }

  private void listItem(int start, int end) {
    int content = start;
    while (content < end && isListMarker(text.charAt(content))) {
      content++;
    }
    int first = Marks.skipBlank(text, content, end);
    boolean opensSection = blocks.isEmpty() && opensInItalics(first);
    if (text.charAt(start) != ':' || !(opensSection || isItalicPointer(first, end))) {
      blocks.add(text.substring(content, end));
    }
  }

  /** A line that is only {@code [[Word:Name]]}: a category under a name that no table has. */
  private boolean isBarePrefixedLink(int start, int end) {
    if (!text.startsWith("[[", start) || !text.startsWith("]]", end - 2)) {
      return false;
    }
    int colon = start + 2;
    while (Character.isAlphabetic(text.charAt(colon))) {
      colon++;
    }
    return colon > start + 2
        && text.charAt(colon) == ':'
        && text.charAt(colon + 1) != ' '
        && text.indexOf("]]", colon) == end - 2;
  }

  /** A line in italics from end to end that links elsewhere, as a hatnote does. */
  private boolean isItalicPointer(int start, int end) {
    if (!opensInItalics(start)) {
      return false;
    }
    String inner = text.substring(start + 2, end);
    int close = inner.indexOf("''");
    String rest = close < 0 ? "" : inner.substring(close + 2).trim();
    return inner.contains("[[") && (rest.isEmpty() || rest.equals("."));
  }

  /** Bold would be the name of the subject. */
  private boolean opensInItalics(int at) {
    return text.startsWith("''", at) && !text.startsWith("'''", at);
  }

  private static boolean isListMarker(char c) {
    return c == '*' || c == '#' || c == ':' || c == ';';
  }

  private boolean inMidSentence() {
    int last = paragraphEnd - 1;
    while (paragraphStart >= 0 && last > paragraphStart && text.charAt(last) <= ' ') {
      last--;
    }
    return paragraphStart >= 0 && ".!?:。".indexOf(text.charAt(last)) < 0;
  }

  private void endParagraph() {
    if (paragraphStart >= 0) {
      blocks.add(text.substring(paragraphStart, paragraphEnd));
      paragraphStart = -1;
    }
  }
}
