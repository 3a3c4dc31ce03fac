package dev.factmill.wiki.markup;

import java.util.ArrayDeque;
import java.util.Deque;

/** Removes tables from a section, also those whose start or end came from a dropped template. */
final class Tables {
  private Tables() {}

  static String remove(String section) {
    if (section.indexOf("{|") < 0 && !hasRow(section)) {
      return section;
    }
    StringBuilder out = new StringBuilder(section.length());
    // Where in the output each open table began; its end cuts the output back to there.
    Deque<Integer> open = new ArrayDeque<>();
    int firstLooseRow = -1;
    boolean inCell = false;
    for (int start = 0; start < section.length(); ) {
      int end = lineEnd(section, start);
      int first = firstAfterIndent(section, start, end);
      if (section.startsWith("{|", first)) {
        open.push(out.length());
        inCell = true;
      } else if (section.startsWith("|}", first)) {
        if (!open.isEmpty()) {
          out.setLength(open.pop());
        } else if (firstLooseRow >= 0) {
          out.setLength(firstLooseRow);
          firstLooseRow = -1;
        }
        out.append('\n').append(section, first + 2, end);
        inCell = false;
      } else if (isRow(section, first)) {
        firstLooseRow = open.isEmpty() && firstLooseRow < 0 ? out.length() : firstLooseRow;
        inCell = true;
      } else {
        // With no end in sight, a table lasts to a blank line or to the bold name of the subject.
        boolean namesSubject = section.substring(start, end).contains("'''");
        inCell &= first < end && !namesSubject && !section.startsWith("}}", first);
        boolean onlyTemplate = first == end && section.startsWith(String.valueOf(Marks.GAP), start);
        firstLooseRow = (namesSubject || onlyTemplate) && open.isEmpty() ? -1 : firstLooseRow;
        out.append(section, inCell ? end : start, end);
      }
      out.append('\n');
      start = end + 1;
    }
    return out.toString();
  }

  static int lineEnd(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  private static boolean hasRow(String section) {
    for (int start = 0; start < section.length(); ) {
      int end = lineEnd(section, start);
      if (isRow(section, firstAfterIndent(section, start, end))) {
        return true;
      }
      start = end + 1;
    }
    return false;
  }

  private static boolean isRow(String section, int first) {
    return section.startsWith("|", first) || section.startsWith("!", first);
  }

  private static int firstAfterIndent(String section, int start, int end) {
    int at = start;
    while (at < end && (section.charAt(at) <= ' ' || section.charAt(at) == ':')) {
      at++;
    }
    return at;
  }
}
