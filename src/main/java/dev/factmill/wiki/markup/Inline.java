package dev.factmill.wiki.markup;

import java.util.ArrayList;
import java.util.List;

/**
 * The third pass: resolves the links, quotes and entities of one paragraph. Each article link's
 * anchor is left between {@link Marks#LINK_START} and {@link Marks#LINK_END}.
 */
final class Inline {
  private static final boolean[] SPECIAL = Marks.controlsAnd("[]{}'&");
  private static final boolean[] TARGET_END = Marks.controlsAnd("|[]{}");
  private static final List<String> SCHEMES =
      List.of("http://", "https://", "//", "ftp://", "ftps://", "irc://", "mailto:", "news:");

  static {
    TARGET_END[Marks.GAP] = false;
    TARGET_END[Marks.HOLE] = false;
    TARGET_END[Marks.FENCE] = false;
  }

  private final String text;
  private final Titles titles;
  private final StringBuilder out;
  private final List<String> targets = new ArrayList<>();
  private final Finder closingBracket;
  private int lineEnd = -1;
  private int apostropheRun;
  private boolean inExternalLink;
  private int openBraces;

  Inline(String text, Titles titles) {
    this.text = text;
    this.titles = titles;
    this.out = new StringBuilder(text.length());
    this.closingBracket = new Finder(text, "]");
    render(0, text.length());
  }

  String markedText() {
    return out.toString();
  }

  /** One for each marked anchor, in order. */
  List<String> targets() {
    return targets;
  }

  private void render(int from, int to) {
    for (int at = from; at < to; ) {
      int special = Marks.next(SPECIAL, text, at, to);
      out.append(text, at, special);
      if (special == to) {
        return;
      }
      at =
          switch (text.charAt(special)) {
            case '[' -> text.startsWith("[[", special) ? link(special) : externalLink(special);
            case ']' -> closingBracket(special, to);
            case '{', '}' -> brace(special);
            case '\'' -> quotes(special, to);
            case '&' -> Entities.decode(text, special, to, out);
            default -> keep(special);
          };
    }
  }

  private int keep(int at) {
    out.append(text.charAt(at));
    return at + 1;
  }

  /** Renders the label by recursion, one level at most: a label holds no {@code [[}. */
  private int link(int start) {
    if (text.startsWith("[[[", start) || isUrl(start + 2)) {
      return keep(start);
    }
    int targetEnd = Marks.next(TARGET_END, text, start + 2, text.length());
    boolean piped = text.startsWith("|", targetEnd);
    int close = piped ? labelEnd(targetEnd) : targetEnd;
    if (!text.startsWith("]]", close)) {
      return start + 2;
    }
    String target = text.substring(start + 2, targetEnd);
    String title = titles.normalise(target);
    if (titles.isHidden(target)) {
      out.append(Marks.GAP);
      return close + 2;
    }
    boolean toArticle = titles.isArticle(title) && !Marks.hasGap(target);
    if (toArticle) {
      targets.add(title);
      out.append(Marks.LINK_START);
    }
    if (piped && close > targetEnd + 1) {
      render(targetEnd + 1, close);
    } else {
      render(text.startsWith(":", start + 2) ? start + 3 : start + 2, targetEnd);
    }
    int end = close + 2;
    while (end < text.length() && isTrail(text.charAt(end))) {
      end = keep(end);
    }
    if (toArticle) {
      out.append(Marks.LINK_END);
    }
    return end;
  }

  /** Where the label's closing brackets are, or else the next link or the end of the text. */
  private int labelEnd(int from) {
    boolean bracketOpen = false;
    for (int at = from; at < text.length() - 1; at++) {
      char c = text.charAt(at);
      if ((c == '[' || c == ']') && text.charAt(at + 1) == c) {
        return bracketOpen && text.startsWith("]]]", at) ? at + 1 : at;
      }
      bracketOpen = c == '[' || (bracketOpen && c != ']');
    }
    return text.length();
  }

  /** Letters join the link before them, but not capitals or scripts written without spaces. */
  private static boolean isTrail(char c) {
    boolean spacedScript = c < '\u0E00';
    return Character.isLowerCase(c)
        || (spacedScript && Character.isAlphabetic(c) && !Character.isUpperCase(c));
  }

  private int externalLink(int start) {
    if (!isUrl(start + 1) || closingBracket.next(start) == text.length()) {
      return keep(start);
    }
    int at = start + 1;
    while (text.charAt(at) > ' ' && text.charAt(at) != ']' && !text.startsWith("''", at)) {
      at++;
    }
    inExternalLink = true;
    if (text.charAt(at) == ']') {
      out.append(Marks.GAP);
    }
    return text.charAt(at) == ' ' ? at + 1 : at;
  }

  private boolean isUrl(int at) {
    for (String scheme : SCHEMES) {
      if (text.regionMatches(true, at, scheme, 0, scheme.length())) {
        return true;
      }
    }
    return false;
  }

  private int closingBracket(int at, int to) {
    if (inExternalLink) {
      inExternalLink = false;
      return at + 1;
    }
    return at + 1 < to && text.startsWith("]]", at) ? at + 2 : keep(at);
  }

  /** Drops a pair of closing braces that nothing opened. */
  private int brace(int at) {
    if (openBraces == 0 && text.startsWith("}}", at)) {
      return at + 2;
    }
    openBraces = Math.max(0, openBraces + (text.charAt(at) == '{' ? 1 : -1));
    return keep(at);
  }

  private int quotes(int start, int to) {
    int run = Marks.run(text, start, to);
    if (run == 3 && start > lineEnd) {
      lineEnd = Tables.lineEnd(text, start);
      apostropheRun = Quotes.apostropheRun(text, text.lastIndexOf('\n', start) + 1, lineEnd);
    }
    for (int shown = run == 3 && start == apostropheRun ? 1 : Quotes.shown(run);
        shown > 0;
        shown--) {
      out.append('\'');
    }
    return start + run;
  }
}
