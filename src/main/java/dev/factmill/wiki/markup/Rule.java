package dev.factmill.wiki.markup;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiled pattern of a line in {@code templates.txt}, whose head explains the syntax. */
final class Rule {
  /** A piece of a pattern. It gives null when it does not apply to a call. */
  private interface Part {
    @Nullable String text(Call call, Formats formats);
  }

  private final List<Part> alternatives = new ArrayList<>();
  private final String pattern;
  private int at;

  Rule(String pattern) {
    this.pattern = pattern;
    if (!pattern.equals("drop")) {
      while (at < pattern.length()) {
        alternatives.add(sequence());
        at += " || ".length();
      }
    }
  }

  boolean drops() {
    return alternatives.isEmpty();
  }

  /** The wikitext of the first alternative that applies, if any does. */
  @Nullable String apply(Call call, Formats formats) {
    for (Part alternative : alternatives) {
      String text = alternative.text(call, formats);
      if (text != null && !text.isEmpty()) {
        return text.startsWith("; ") || text.startsWith(", ") ? text.substring(2) : text;
      }
    }
    return null;
  }

  private Part sequence() {
    List<Part> parts = new ArrayList<>();
    while (at < pattern.length() && pattern.charAt(at) != '>' && !pattern.startsWith(" || ", at)) {
      parts.add(part());
    }
    return (call, formats) -> {
      StringBuilder out = new StringBuilder();
      for (Part part : parts) {
        String text = part.text(call, formats);
        if (text == null) {
          return null;
        }
        out.append(text);
      }
      return out.toString();
    };
  }

  private Part part() {
    char c = pattern.charAt(at++);
    if (c == '<') {
      Part group = sequence();
      at++;
      return (call, formats) -> {
        String text = group.text(call, formats);
        return text == null ? "" : text;
      };
    }
    if (c == '{') {
      return slot();
    }
    String literal = c == '¶' ? "\n" : String.valueOf(c == '\\' ? pattern.charAt(at++) : c);
    return (call, formats) -> literal;
  }

  private Part slot() {
    String first = until(":}");
    if (pattern.charAt(at++) == '}') {
      return argument(first);
    }
    Kinds.Kind kind = Kinds.named(first);
    List<Part> operands = new ArrayList<>();
    while (pattern.charAt(at) != '}') {
      operands.add(operand());
      at += pattern.charAt(at) == ',' ? 1 : 0;
    }
    at++;
    return (call, formats) -> {
      List<String> values = new ArrayList<>(operands.size());
      for (Part operand : operands) {
        String value = operand.text(call, formats);
        values.add(value == null ? "" : value);
      }
      return kind.text(new Kinds.Input(values, call, formats));
    };
  }

  private Part operand() {
    if (pattern.charAt(at) != '"') {
      return argument(until(",}"));
    }
    at++;
    String literal = until("\"").replace('¶', '\n');
    at++;
    return (call, formats) -> literal;
  }

  private static Part argument(String keys) {
    List<String> choices = List.of(keys.split("\\|"));
    return (call, formats) -> {
      for (String key : choices) {
        String value = call.get(key);
        if (value != null) {
          return value;
        }
      }
      return null;
    };
  }

  private String until(String stops) {
    int start = at;
    while (stops.indexOf(pattern.charAt(at)) < 0) {
      at++;
    }
    return pattern.substring(start, at);
  }
}
