package dev.factmill.text;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds a claim's noun phrases; so far, its runs of capitalised words. One per task. */
public final class NounPhrases {
  private static final Pattern NAME = Pattern.compile("\\p{Lu}\\p{L}*+(?: \\p{Lu}\\p{L}*+)*+");

  private final boolean supported;

  private NounPhrases(boolean supported) {
    this.supported = supported;
  }

  public static NounPhrases forLanguage(Language language) {
    return new NounPhrases(List.of(Language.ENGLISH, Language.DANISH).contains(language.base()));
  }

  /** Substrings of the claim, in order. */
  public List<String> in(String claim) {
    return supported ? NAME.matcher(claim).results().map(MatchResult::group).toList() : List.of();
  }
}
