package dev.factmill.wiki.markup;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Raised and lowered numbers, which must not run into the number before them: 10⁶ is not 106. */
final class Scripts {
  private static final String PLAIN = "0123456789+-−–";

  private Scripts() {}

  /** Null unless the text is a whole number. */
  static @Nullable String superscript(String text) {
    return shifted(text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻");
  }

  static @Nullable String subscript(String text) {
    return shifted(text, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋");
  }

  private static @Nullable String shifted(String text, String alphabet) {
    String plain = Entities.decode(text).trim();
    return !plain.isEmpty() && StringUtils.containsOnly(plain, PLAIN)
        ? StringUtils.replaceChars(plain, PLAIN, alphabet)
        : null;
  }
}
