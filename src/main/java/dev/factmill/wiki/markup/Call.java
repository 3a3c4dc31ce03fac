package dev.factmill.wiki.markup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** One use of a template. An argument is rendered only when it is asked for, and only once. */
final class Call {
  /** Where a call stands, which is all there is to go by for a template that has no rule. */
  enum Place {
    /** On its own, between sentences, or fixed to a word as a footnote is. */
    APART,
    IN_SENTENCE,
    /** Where a missing word would show: after a word, as the subject, or in bold or italics. */
    AS_WORD;

    /** The place between the text rendered so far and the page's text from {@code after}. */
    static Place between(CharSequence before, String page, int after) {
      boolean sentenceGoesOn =
          page.startsWith(" ", after)
              && after + 1 < page.length()
              && Character.isLowerCase(page.charAt(after + 1));
      boolean emphasised = page.startsWith("''", after) && Strings.CS.endsWith(before, "''");
      return emphasised || (startsLineOrSentence(before) && sentenceGoesOn)
          ? AS_WORD
          : after(before);
    }

    private static boolean startsLineOrSentence(CharSequence before) {
      int last = before.length() - 1;
      return last < 0
          || before.charAt(last) == '\n'
          || (last > 0 && before.charAt(last) == ' ' && before.charAt(last - 1) == '.');
    }

    private static Place after(CharSequence before) {
      int last = before.length() - 1;
      if (last > 0 && "(（–".indexOf(before.charAt(last)) >= 0) {
        return IN_SENTENCE;
      }
      if (last < 1 || before.charAt(last) != ' ') {
        return APART;
      }
      char c = before.charAt(last - 1);
      if (Character.isLetter(c)) {
        return AS_WORD;
      }
      return c <= ' ' || ".!?".indexOf(c) >= 0 ? APART : IN_SENTENCE;
    }
  }

  private final String name;
  private final String pageTitle;
  private final Place place;
  private final Map<String, Supplier<String>> arguments = new HashMap<>();
  private final Map<String, String> rendered = new HashMap<>();
  private int positionals;

  Call(String name, String pageTitle, Place place) {
    this.name = name;
    this.pageTitle = pageTitle;
    this.place = place;
  }

  void add(Supplier<String> value) {
    arguments.put(Integer.toString(++positionals), value);
  }

  void add(String key, Supplier<String> value) {
    arguments.put(key, value);
  }

  Place place() {
    return place;
  }

  boolean hasOnlyPositionals() {
    return arguments.size() == positionals;
  }

  /** An argument with its spaces and marks; empty if it is absent. */
  String raw(String key) {
    Supplier<String> value = arguments.get(key);
    if (value == null) {
      return key.equals("@name") ? name : key.equals("@title") ? pageTitle : "";
    }
    return rendered.computeIfAbsent(key, unused -> value.get());
  }

  /** An argument, or null if it is absent or nothing of it is shown. */
  @Nullable String get(String key) {
    String value = raw(key).trim();
    return value.isEmpty() ? null : value;
  }

  /** The branch of a {@code #switch}. Cases that fall through to the next give null. */
  @Nullable String choose(String value) {
    return positionals > 0 ? null : get(arguments.containsKey(value) ? value : "#default");
  }

  /** The numbered arguments that show something, from number {@code first} on. */
  List<String> from(int first) {
    List<String> values = new ArrayList<>();
    for (int number = first; number <= arguments.size(); number++) {
      String value = get(Integer.toString(number));
      if (value != null) {
        values.add(value);
      }
    }
    return values;
  }
}
