package dev.factmill.wiki.markup;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.translate.EntityArrays;
import org.jspecify.annotations.Nullable;

/** HTML character references. */
final class Entities {
  private static final int LONGEST = 12;
  private static final String MARKUP = "<>[]{}|'*#:;=!-_~";
  private static final Map<String, String> NAMED = new HashMap<>();

  static {
    Stream.of(
            EntityArrays.BASIC_UNESCAPE,
            EntityArrays.APOS_UNESCAPE,
            EntityArrays.ISO8859_1_UNESCAPE,
            EntityArrays.HTML40_EXTENDED_UNESCAPE)
        .flatMap(table -> table.entrySet().stream())
        .forEach(entry -> NAMED.put(entry.getKey().toString(), entry.getValue().toString()));
    for (DataFile.Entry entry : DataFile.read("entities.txt")) {
      String character = Character.toString(Integer.parseInt(entry.value(), 16));
      entry.names().forEach(name -> NAMED.put("&" + name + ";", character));
    }
  }

  private Entities() {}

  /** Appends what the ampersand at {@code start} begins, and returns the index after it. */
  static int decode(String text, int start, int to, StringBuilder out) {
    int limit = Math.min(to, start + LONGEST);
    for (int at = start + 1; at < limit && text.charAt(at) > ' '; at++) {
      if (text.charAt(at) == ';') {
        String value =
            text.charAt(start + 1) == '#'
                ? numeric(text, start + 2, at)
                : NAMED.get(text.substring(start, at + 1));
        if (value == null) {
          break;
        }
        out.append(value);
        return at + 1;
      }
    }
    out.append('&');
    return start + 1;
  }

  static String decode(String text) {
    if (text.indexOf('&') < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      if (text.charAt(at) == '&') {
        at = decode(text, at, text.length(), out);
      } else {
        out.append(text.charAt(at++));
      }
    }
    return out.toString();
  }

  /** Appends text so that no later pass reads it as markup. Its entities still decode. */
  static void escape(String text, StringBuilder out) {
    String decoded = decode(text);
    for (int at = 0; at < decoded.length(); at++) {
      char c = decoded.charAt(at);
      if (c == '&' || MARKUP.indexOf(c) >= 0) {
        out.append("&#").append((int) c).append(';');
      } else {
        out.append(c < ' ' ? ' ' : c);
      }
    }
  }

  private static @Nullable String numeric(String text, int from, int to) {
    int radix = (text.charAt(from) | 0x20) == 'x' ? 16 : 10;
    long code = 0;
    for (int at = radix == 16 ? from + 1 : from; at < to; at++) {
      int digit = Character.digit(text.charAt(at), radix);
      if (digit < 0) {
        return null;
      }
      code = code * radix + digit;
    }
    if (code == 0 || code > Character.MAX_CODE_POINT || (code >= 0xD800 && code <= 0xDFFF)) {
      return null;
    }
    return code < ' ' ? " " : Character.toString((int) code);
  }
}
