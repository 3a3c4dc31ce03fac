package dev.factmill.retrieve;

import dev.factmill.index.Page;
import dev.factmill.index.Page.Sentence;
import dev.factmill.index.WikiSearcher.Hit;
import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import dev.factmill.text.PageTitles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;

/** Scores each sentence of a claim's pages, from 0 to 1, by how likely it is to be evidence. */
final class SentenceRanker {
  /** A sentence and its score. */
  record Ranked(Page page, Sentence sentence, double score) {}

  /**
   * What a score is made of. Shares of the claim go by its terms' rarity, not by their count.
   *
   * @param covered the share of the claim that is in the title or the sentence
   * @param coveredBeyondTitle the sentence's share of what the title leaves of the claim
   * @param titleNamed the share of the title's words that the claim has
   * @param pageScore as a share of the best page's
   * @param opensPage a page's first sentence defines its subject
   */
  private record Features(
      double covered,
      double coveredBeyondTitle,
      double titleNamed,
      double pageScore,
      boolean opensPage) {

    /** A logistic regression, fitted to the gold sentences of FEVER's training claims. */
    double score() {
      double logit =
          1.8 * covered
              + 2.4 * coveredBeyondTitle
              + 0.8 * titleNamed
              + 7.4 * pageScore
              + (opensPage ? 1.7 : 0)
              - 12.6;
      return 1 / (1 + Math.exp(-logit));
    }
  }

  private static final Comparator<Ranked> BEST_FIRST =
      Comparator.comparingDouble(Ranked::score)
          .reversed()
          .thenComparing(ranked -> ranked.page().key())
          .thenComparingInt(ranked -> ranked.sentence().line());

  private final Analyzer analyser;

  SentenceRanker(Language language) {
    analyser = Analysers.forLanguage(language);
  }

  /** All sentences of the pages, best first. */
  List<Ranked> rank(ClaimTerms claim, List<Hit> hits) {
    List<Ranked> ranked = new ArrayList<>();
    double whole = claim.rarityOf(term -> true);
    for (Hit hit : hits) {
      Page page = hit.page();
      Set<String> title = terms(PageTitles.readable(page.key()));
      Set<String> name = terms(PageTitles.unqualified(page.key()));
      double titleNamed =
          share((double) name.stream().filter(claim.weights()::containsKey).count(), name.size());
      double inTitle = claim.rarityOf(title::contains);
      for (Sentence sentence : page.sentences()) {
        Set<String> words = terms(sentence.text());
        double beyondTitle = claim.rarityOf(term -> words.contains(term) && !title.contains(term));
        Features features =
            new Features(
                share(inTitle + beyondTitle, whole),
                share(beyondTitle, whole - inTitle),
                titleNamed,
                hit.score() / hits.get(0).score(),
                sentence.equals(page.sentences().get(0)));
        ranked.add(new Ranked(page, sentence, features.score()));
      }
    }
    ranked.sort(BEST_FIRST);
    return ranked;
  }

  private Set<String> terms(String text) {
    return new HashSet<>(Analysers.terms(analyser, text));
  }

  private static double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
  }
}
