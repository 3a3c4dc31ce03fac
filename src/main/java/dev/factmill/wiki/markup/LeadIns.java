package dev.factmill.wiki.markup;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Recognises words that mean nothing once the pronunciation after them is gone. */
final class LeadIns {
  private static final int MOST_LABEL_WORDS = 3;

  private LeadIns() {}

  /** Whether the text is a short label with its colon, or only words such as "pronounced". */
  static boolean introducesOnly(String text) {
    String[] words = StringUtils.split(text.toLowerCase(Locale.ROOT), " :：/");
    String bare = text.strip();
    if (bare.endsWith(":") || bare.endsWith("：")) {
      return words.length <= MOST_LABEL_WORDS;
    }
    for (String word : words) {
      if (Kinds.term("lead-in", word) == null) {
        return false;
      }
    }
    return true;
  }
}
