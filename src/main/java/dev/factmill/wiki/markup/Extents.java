package dev.factmill.wiki.markup;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds where the comments, tags, templates and file links of one page end, without rendering them.
 * A search that fails notes every opener that it left unclosed, so no stretch is searched in vain
 * twice.
 */
final class Extents {
  static final int UNCLOSED = -1;
  private static final long PAGES_IN_VAIN = 32;

  private final String text;
  private final Map<String, Finder> finders = new HashMap<>();
  private final BitSet unclosed = new BitSet(0);
  private long searchedInVain;
  private int[] openers = new int[8];
  private int[] braceCounts = new int[8];

  Extents(String text) {
    this.text = text;
  }

  /** Where {@code closer} next starts, or the page's length. */
  int find(String closer, int from) {
    return finders.computeIfAbsent(closer, needle -> new Finder(text, needle)).next(from);
  }

  /** The index after the comment at {@code start}. An unclosed one hides the rest of the page. */
  int comment(int start) {
    int close = text.indexOf("-->", start + 4);
    return close < 0 ? text.length() : close + 3;
  }

  /** Where the closing tag starts, or {@link #UNCLOSED}. */
  int content(Tag tag) {
    if (!tag.opens()) {
      return UNCLOSED;
    }
    String name = tag.name();
    int close = find(name.equals("ref") ? "</ref" : "</" + name, tag.end());
    return close < text.length() && afterClosingTag(tag, close) != UNCLOSED ? close : UNCLOSED;
  }

  /** The index after an element whose closing tag starts at {@code close}. */
  int afterClosingTag(Tag tag, int close) {
    int nameEnd = close + 2 + tag.name().length();
    int at = Marks.skipBlank(text, nameEnd, Math.min(text.length(), nameEnd + 16));
    return text.startsWith(">", at) ? at + 1 : UNCLOSED;
  }

  /** The index after the comment or opaque element at {@code start}, or else after the bracket. */
  int angle(int start) {
    if (text.startsWith("<!--", start)) {
      return comment(start);
    }
    Tag tag = Tag.at(text, start, text.length());
    if (tag == null || !tag.kind().opaque()) {
      return start + 1;
    }
    int close = content(tag);
    return close == UNCLOSED ? tag.end() : afterClosingTag(tag, close);
  }

  /** The index after the braces that close the run of two or more at {@code start}. */
  int template(int start, int to) {
    if (isHopeless(start)) {
      return UNCLOSED;
    }
    int depth = 0;
    for (int at = start; (at = nextBraceOrAngle(at, to)) < to; ) {
      char c = text.charAt(at);
      if (c == '<') {
        at = angle(at);
        continue;
      }
      int runEnd = at + Marks.run(text, at, to);
      if (c == '{' && runEnd - at > 1) {
        push(depth, at);
        braceCounts[depth++] = runEnd - at;
      }
      while (c == '}' && runEnd - at > 1) {
        int taken = Math.min(3, Math.min(braceCounts[depth - 1], runEnd - at));
        at += taken;
        braceCounts[depth - 1] -= taken;
        if (braceCounts[depth - 1] < 2 && --depth == 0) {
          return at;
        }
      }
      at = runEnd;
    }
    return noteUnclosed(depth, to - start);
  }

  private int nextBraceOrAngle(int from, int to) {
    for (int at = from; at < to; at++) {
      char c = text.charAt(at);
      if (c == '{' || c == '}' || c == '<') {
        return at;
      }
    }
    return to;
  }

  /** The index after the brackets that close the two at {@code start}; links may nest inside. */
  int link(int start, int to) {
    if (isHopeless(start)) {
      return UNCLOSED;
    }
    int depth = 0;
    boolean singleOpen = false;
    for (int at = start; at < to; ) {
      char c = text.charAt(at);
      if (c == '<') {
        at = angle(at);
      } else if (c == '[') {
        boolean pair = text.startsWith("[[", at);
        if (pair) {
          push(depth++, at);
        }
        singleOpen |= !pair;
        at += pair ? 2 : 1;
      } else if (c != ']') {
        at++;
      } else if (!text.startsWith("]]", at) || (singleOpen && text.startsWith("]]]", at))) {
        singleOpen = false;
        at++;
      } else {
        at += 2;
        if (--depth == 0) {
          return at;
        }
      }
    }
    return noteUnclosed(depth, to - start);
  }

  private void push(int depth, int opener) {
    if (depth == openers.length) {
      openers = Arrays.copyOf(openers, 2 * depth);
      braceCounts = Arrays.copyOf(braceCounts, 2 * depth);
    }
    openers[depth] = opener;
  }

  /** The budget is for markup so tangled that searches disagree about what is an opener. */
  private boolean isHopeless(int start) {
    return unclosed.get(start) || searchedInVain > PAGES_IN_VAIN * text.length();
  }

  private int noteUnclosed(int depth, int searched) {
    searchedInVain += searched;
    for (int i = 0; i < depth; i++) {
      unclosed.set(openers[i]);
    }
    return UNCLOSED;
  }
}
