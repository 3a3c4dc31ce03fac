package dev.factmill.retrieve;

import dev.factmill.index.PageDocument;
import dev.factmill.index.WikiSearcher;
import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.analysis.Analyzer;

/** A claim's distinct search terms, each weighed by its rarity in the wiki. */
record ClaimTerms(Map<String, Weight> weights) {
  /** Of a longer claim, the rarest terms stand for it; Lucene allows 1,024 clauses. */
  static final int MAX_TERMS = 200;

  /** How rare a term is, whether any page has it, and whether it is in a noun phrase. */
  record Weight(double rarity, boolean known, boolean inNounPhrase) {}

  static ClaimTerms of(
      String claim, List<String> nounPhrases, Language language, WikiSearcher searcher)
      throws IOException {
    Analyzer analyser = Analysers.forLanguage(language);
    Set<String> nominal = new HashSet<>(Analysers.terms(analyser, String.join("\n", nounPhrases)));
    List<Map.Entry<String, Weight>> terms = new ArrayList<>();
    for (String term : new LinkedHashSet<>(Analysers.terms(analyser, claim))) {
      int pages =
          Math.max(
              searcher.pagesWith(PageDocument.BODY, term),
              searcher.pagesWith(PageDocument.TITLE, term));
      terms.add(
          Map.entry(term, new Weight(searcher.rarity(pages), pages > 0, nominal.contains(term))));
    }
    Map<String, Weight> kept = new LinkedHashMap<>();
    terms.stream()
        .sorted(
            Map.Entry.comparingByValue(
                Comparator.comparing(Weight::known).thenComparing(Weight::rarity).reversed()))
        .limit(MAX_TERMS)
        .forEach(term -> kept.put(term.getKey(), term.getValue()));
    return new ClaimTerms(kept);
  }

  /** The summed rarity of the terms that pass the test. */
  double rarityOf(Predicate<String> counted) {
    double sum = 0;
    for (Map.Entry<String, Weight> term : weights.entrySet()) {
      sum += counted.test(term.getKey()) ? term.getValue().rarity() : 0;
    }
    return sum;
  }
}
