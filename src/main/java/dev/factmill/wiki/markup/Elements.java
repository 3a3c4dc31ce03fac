package dev.factmill.wiki.markup;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Replaces the comments and tags of one page by what they show. */
final class Elements {
  private static final int LONGEST_INLINE = 80;
  private static final String[] HIDING_ATTRIBUTES = {
    "display:none", "hatnote", "dablink", "thumb", "infobox", "navbox", "noprint", "float:right"
  };

  private final String text;
  private final Extents extents;

  Elements(String text, Extents extents) {
    this.text = text;
    this.extents = extents;
  }

  /** Appends what the angle bracket at {@code start} begins, and returns the index after it. */
  int render(int start, int to, StringBuilder out) {
    if (text.startsWith("<!--", start)) {
      return comment(start, out);
    }
    Tag tag = Tag.at(text, start, to);
    if (tag == null) {
      out.append('<');
      return start + 1;
    }
    boolean script = tag.name().equals("sup") || tag.name().equals("sub");
    if (tag.kind().opaque() || script || isHidden(tag)) {
      int close = extents.content(tag);
      if (close != Extents.UNCLOSED && close < to && replace(tag, close, script, out)) {
        return extents.afterClosingTag(tag, close);
      }
    }
    switch (tag.kind()) {
      case TABLE -> out.append(tag.closing() ? "\n|}\n" : "\n{|\n");
      case BLOCK -> out.append("\n\n");
      case LINE_BREAK -> out.append(Marks.FENCE).append(' ');
      case HIDDEN -> out.append(Marks.GAP);
      default -> out.append(Marks.FENCE);
    }
    return tag.end();
  }

  /** A comment on a line of its own takes the line with it. */
  private int comment(int start, StringBuilder out) {
    int end = extents.comment(start);
    boolean startsLine = !out.isEmpty() && out.charAt(out.length() - 1) == '\n';
    if (startsLine && (text.startsWith("\n", end) || text.startsWith("\r\n", end))) {
      out.setLength(out.length() - 1);
    }
    return end;
  }

  private static boolean isHidden(Tag tag) {
    if (!tag.name().equals("div") && !tag.name().equals("span")) {
      return false;
    }
    String attributes = StringUtils.deleteWhitespace(tag.attributes());
    for (String hiding : HIDING_ATTRIBUTES) {
      if (attributes.contains(hiding)) {
        return true;
      }
    }
    return false;
  }

  /** Appends what stands for a whole element, or says that its content is ordinary wikitext. */
  private boolean replace(Tag tag, int close, boolean script, StringBuilder out) {
    boolean brief = close - tag.end() <= LONGEST_INLINE;
    if (script) {
      return brief && script(tag, text.substring(tag.end(), close), out);
    }
    String content =
        switch (tag.kind()) {
          case LITERAL -> text.substring(tag.end(), close);
          case CODE ->
              tag.attributes().contains("inline") ? text.substring(tag.end(), close) : null;
          case FORMULA -> brief ? plainFormula(text.substring(tag.end(), close)) : null;
          default -> null;
        };
    if (content == null) {
      out.append(Marks.GAP);
    } else {
      Entities.escape(content, out.append(Marks.FENCE));
    }
    return true;
  }

  private static @Nullable String plainFormula(String tex) {
    String bare = tex.trim();
    String letter = bare.startsWith("\\") ? Entities.decode("&" + bare.substring(1) + ";") : "";
    if (letter.length() == 1
        && Character.UnicodeScript.of(letter.charAt(0)) == Character.UnicodeScript.GREEK) {
      return letter;
    }
    return StringUtils.containsAny(bare, "\\{}&") ? null : bare;
  }

  private static boolean script(Tag tag, String content, StringBuilder out) {
    boolean raised = tag.name().equals("sup");
    if (raised && (content.startsWith("[") || content.startsWith("&#91;"))) {
      out.append(Marks.GAP);
      return true;
    }
    int last = out.length() - 1;
    last -= last > 1 && out.charAt(last) == ']' && out.charAt(last - 1) == ']' ? 2 : 0;
    if (last < 0 || !(Character.isDigit(out.charAt(last)) || out.charAt(last) == ')')) {
      return false;
    }
    String number = raised ? Scripts.superscript(content) : Scripts.subscript(content);
    boolean ordinalEnding = StringUtils.isAlpha(content);
    out.append(number != null ? number : ordinalEnding ? "" : raised ? "^" : "_");
    return number != null;
  }
}
