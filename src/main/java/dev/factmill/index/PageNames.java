package dev.factmill.index;

import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;

/** The keys under which a page is found when a claim names it, the same for indexing and search. */
public final class PageNames {
  /** A longer title is found by its words alone. */
  public static final int MAX_WORDS = 12;

  private PageNames() {}

  /** Names match word for word, which finds "The Who", and by stems, which finds inflections. */
  public static List<Analyzer> spellings(Language language) {
    return List.of(Analysers.forNames(language), Analysers.forLanguage(language));
  }

  public static String key(List<String> words) {
    return String.join(" ", words);
  }
}
