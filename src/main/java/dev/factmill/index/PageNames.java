package dev.factmill.index;

import dev.factmill.text.Analysers;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;

/** The keys under which a page is found when a claim names it, the same for indexing and search. */
public final class PageNames {
  /** A longer title is found by its words alone. */
  public static final int MAX_WORDS = 12;

  private PageNames() {}

  /** The title as a claim would have it: {@code Tide} for {@code Tide_-LRB-novel-RRB-}. */
  public static String unqualified(String pageKey) {
    String title = FeverText.title(pageKey);
    int bracket = title.lastIndexOf(" (");
    return bracket > 0 && title.endsWith(")") ? title.substring(0, bracket) : title;
  }

  /** Names match word for word, which finds "The Who", and by stems, which finds inflections. */
  public static List<Analyzer> spellings(Language language) {
    return List.of(Analysers.forNames(language), Analysers.forLanguage(language));
  }

  public static String key(List<String> words) {
    return String.join(" ", words);
  }
}
