package dev.factmill.verify;

import dev.factmill.claims.Evidence;
import dev.factmill.text.Analysers;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import dev.factmill.text.PageTitles;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;

/** Whether a sentence is about a claim at all, judged by their stemmed words. */
final class Relevance {
  private final Analyzer analyser;
  private final Set<String> claim;

  Relevance(String claim, Language language) {
    analyser = Analysers.forLanguage(language);
    this.claim = new LinkedHashSet<>(terms(FeverText.plain(claim)));
  }

  /** For evidence that the user chose, which may call its subject "she". */
  boolean sharesAWord(Evidence sentence) {
    return claim.isEmpty() || words(sentence).stream().anyMatch(claim::contains);
  }

  /**
   * For search results, of which there are always some. One sign is not enough: the page "Rome"
   * says nothing on whether the Eiffel Tower is in Rome.
   */
  boolean isOnTopic(Evidence sentence) {
    Set<String> words = words(sentence);
    List<String> name = terms(PageTitles.unqualified(page(sentence)));
    boolean pageIsNamed = !name.isEmpty() && claim.containsAll(name);
    boolean hasSubject = claim.stream().limit(1).anyMatch(words::contains);
    boolean hasMostWords = 2 * claim.stream().filter(words::contains).count() > claim.size();
    return Stream.of(pageIsNamed, hasSubject, hasMostWords).filter(sign -> sign).count() >= 2;
  }

  private Set<String> words(Evidence sentence) {
    return new HashSet<>(
        terms(PageTitles.readable(page(sentence)) + "\n" + FeverText.plain(sentence.text())));
  }

  private List<String> terms(String text) {
    return Analysers.terms(analyser, text);
  }

  private static String page(Evidence sentence) {
    return Objects.requireNonNullElse(sentence.page(), "");
  }
}
