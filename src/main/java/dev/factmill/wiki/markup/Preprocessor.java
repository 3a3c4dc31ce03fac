package dev.factmill.wiki.markup;

/**
 * The first pass over a page, a section at a time. It removes what may span lines or hide markup
 * (comments, notes, files, categories) and replaces each template by its text.
 */
final class Preprocessor {
  /** Templates nested deeper are dropped. This bounds both the stack and repeated scanning. */
  private static final int DEEPEST = 16;

  private static final boolean[] SPECIAL = Marks.controlsAnd("{[<");
  private static final boolean[] TARGET_END = Marks.controlsAnd("|[]{}<");

  private final String text;
  private final Titles titles;
  private final Extents extents;
  private int position;
  private int depth;

  Preprocessor(String text, Titles titles) {
    this.text = text;
    this.titles = titles;
    this.extents = new Extents(text);
  }

  boolean hasNextSection() {
    return position < text.length();
  }

  /** The text up to the next heading, which is skipped. */
  String nextSection() {
    StringBuilder out = new StringBuilder(1024);
    int headingEnd = afterHeading(position);
    position = headingEnd >= 0 ? headingEnd : expand(position, text.length(), out);
    return out.toString();
  }

  /** Returns where it stopped: at {@code to} or, outside templates, after a heading. */
  private int expand(int from, int to, StringBuilder out) {
    int at = from;
    while (at < to) {
      int special = Marks.next(SPECIAL, text, at, to);
      out.append(text, at, special);
      if (special == to) {
        break;
      }
      char c = text.charAt(special);
      at = special + 1;
      if (c == '{') {
        at = braces(special, to, out);
      } else if (c == '[') {
        at = brackets(special, to, out);
      } else if (c == '<') {
        at = angle(special, to, out);
      } else if (c == '\t') {
        out.append(' ');
      } else if (c == '\n') {
        out.append(c);
        int headingEnd = depth == 0 ? afterHeading(at) : -1;
        if (headingEnd >= 0) {
          return headingEnd;
        }
      }
    }
    return to;
  }

  /** The index after the heading on the line that begins at {@code lineStart}, or -1. */
  private int afterHeading(int lineStart) {
    int at = lineStart;
    while (text.startsWith("<!--", at)) {
      at = extents.comment(at);
    }
    if (!text.startsWith("=", at)) {
      return -1;
    }
    int start = at;
    int lastEquals = -1;
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at);
      int next = at + 1;
      if (c == '<') {
        next = extents.angle(at);
      } else if (text.startsWith("{{", at)) {
        next = Math.max(extents.template(at), at + Marks.run(text, at, text.length()));
      }
      if (next == at + 1 && c > ' ') {
        lastEquals = c == '=' ? at : -1;
      }
      at = next;
    }
    return lastEquals > start + 1 ? Math.min(at + 1, text.length()) : -1;
  }

  private int braces(int start, int to, StringBuilder out) {
    int run = Marks.run(text, start, to);
    if (run == 1) {
      out.append('{');
      return start + 1;
    }
    int end = extents.template(start);
    if (end == Extents.UNCLOSED || end > to) {
      return start + run;
    }
    out.append(Marks.GAP);
    return end;
  }

  private int brackets(int start, int to, StringBuilder out) {
    if (!text.startsWith("[[", start)) {
      out.append('[');
      return start + 1;
    }
    String target = text.substring(start + 2, Marks.next(TARGET_END, text, start + 2, text.length()));
    if (!titles.kind(target).hidden() || target.trim().startsWith(":")) {
      out.append("[[");
      return start + 2;
    }
    out.append(Marks.GAP);
    int end = extents.link(start);
    return Math.min(to, end == Extents.UNCLOSED ? extents.find("\n", start) : end);
  }

  private int angle(int start, int to, StringBuilder out) {
    if (text.startsWith("<!--", start)) {
      int end = extents.comment(start);
      // A comment on a line of its own takes the line with it.
      boolean startsLine = !out.isEmpty() && out.charAt(out.length() - 1) == '\n';
      return startsLine && text.startsWith("\n", end) && !text.startsWith("=", end + 1)
          ? end + 1
          : end;
    }
    Tag tag = Tag.at(text, start, to);
    if (tag == null) {
      out.append('<');
      return start + 1;
    }
    if (tag.kind().opaque()) {
      return opaque(tag, out);
    }
    switch (tag.kind()) {
      case TABLE -> out.append(tag.closing() ? "\n|}\n" : "\n{|\n");
      case BLOCK -> out.append("\n\n");
      case LINE_BREAK -> out.append(Marks.FENCE).append(' ');
      default -> out.append(Marks.FENCE);
    }
    return tag.end();
  }

  private int opaque(Tag tag, StringBuilder out) {
    int close = extents.content(tag);
    if (close == Extents.UNCLOSED) {
      out.append(tag.kind() == Tag.Kind.LITERAL ? Marks.FENCE : Marks.GAP);
      return tag.end();
    }
    if (tag.kind() == Tag.Kind.LITERAL) {
      Entities.escape(text.substring(tag.end(), close), out.append(Marks.FENCE));
    } else {
      out.append(Marks.GAP);
    }
    return extents.afterClosingTag(tag, close);
  }
}
