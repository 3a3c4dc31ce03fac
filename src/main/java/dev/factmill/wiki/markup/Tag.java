package dev.factmill.wiki.markup;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTML or extension tag that MediaWiki knows. Anything else in angle brackets is text.
 *
 * @param name in lower case
 * @param attributes the text between the name and the closing bracket
 * @param end the index after the closing bracket
 */
record Tag(String name, Kind kind, boolean closing, String attributes, int end) {
  enum Kind {
    /** Its content is not prose. */
    HIDDEN(
        "ref references gallery timeline imagemap score graph mapframe maplink templatestyles"
            + " templatedata includeonly inputbox categorytree indicator hiero charinsert section"
            + " dynamicpagelist phonos style script rt rp rtc h1 h2 h3 h4 h5 h6"),
    /** Its content is shown as typed. */
    LITERAL("nowiki pre"),
    CODE("syntaxhighlight source"),
    FORMULA("math chem ce"),
    TABLE("table"),
    /** Parts one paragraph from the next. */
    BLOCK("div p li dd dt ul ol dl blockquote center hr poem tr td th caption tbody thead tfoot"),
    LINE_BREAK("br"),
    INLINE(
        "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd link mark meta noinclude"
            + " onlyinclude q rb ruby s samp small span strike strong sub sup time translate tt tvar"
            + " u var wbr langconvert");

    private final String names;

    Kind(String names) {
      this.names = names;
    }

    /** Whether the content is something other than wikitext. */
    boolean opaque() {
      return this == HIDDEN || this == LITERAL || this == CODE || this == FORMULA;
    }
  }

  private static final Map<String, Kind> KINDS = new HashMap<>();

  static {
    for (Kind kind : Kind.values()) {
      for (String name : kind.names.split(" ", -1)) {
        KINDS.put(name, kind);
      }
    }
  }

  /** Whether content and a closing tag should follow. */
  boolean opens() {
    return !closing && !attributes.endsWith("/");
  }

  /** The tag whose opening bracket is at {@code start}, if there is one. */
  static @Nullable Tag at(String text, int start, int to) {
    boolean closing = start + 1 < to && text.charAt(start + 1) == '/';
    int nameStart = start + (closing ? 2 : 1);
    int nameEnd = nameStart;
    while (nameEnd < to && Character.isLetterOrDigit(text.charAt(nameEnd))) {
      nameEnd++;
    }
    String name = text.substring(nameStart, nameEnd).toLowerCase(Locale.ROOT);
    Kind kind = KINDS.get(name);
    if (kind == null || nameEnd == to) {
      return null;
    }
    char after = text.charAt(nameEnd);
    if (after > ' ' && after != '>' && after != '/') {
      return null;
    }
    for (int at = nameEnd; at < to && text.charAt(at) != '<'; at++) {
      if (text.charAt(at) == '>') {
        return new Tag(name, kind, closing, text.substring(nameEnd, at), at + 1);
      }
    }
    return null;
  }
}
