package dev.factmill.retrieve;

import dev.factmill.index.Page;
import dev.factmill.index.Page.Sentence;
import dev.factmill.index.PageNames;
import dev.factmill.index.WikiSearcher.Hit;
import dev.factmill.text.Analysers;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;

/** Scores each sentence of a claim's pages, from 0 to 1, by how likely it is to be evidence. */
final class SentenceRanker {
  /** A sentence and its score. */
  record Ranked(Page page, Sentence sentence, double score, Features features) {}

  /** What a score is made of. Shares of the claim are by rarity, not by count. */
  record Features(double covered, double coveredBeyondTitle, double titleNamed, double qualifierNamed, double pageScore, double first, double length, double position) {
    double score() {
      return 1 / (1 + Math.exp(8 - 4 * covered - 2 * titleNamed - 3 * pageScore - first));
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
      Set<String> title = terms(FeverText.title(page.key()));
      Set<String> name = terms(PageNames.unqualified(page.key()));
      double titleNamed = share(name.stream().filter(claim.weights()::containsKey).count(), name.size());
      double inTitle = claim.rarityOf(title::contains);
      double q = title.stream().anyMatch(t -> !name.contains(t) && claim.weights().containsKey(t)) ? 1 : 0;
      int n = 0;
      for (Sentence sentence : page.sentences()) {
        Set<String> words = terms(sentence.text());
        double beyondTitle = claim.rarityOf(term -> words.contains(term) && !title.contains(term));
        Features features =
            new Features(
                share(inTitle + beyondTitle, whole),
                share(beyondTitle, whole - inTitle),
                titleNamed, q,
                hit.score() / hits.get(0).score(),
                n == 0 ? 1 : 0, Math.log1p(words.size()), Math.log1p(n++));
        ranked.add(new Ranked(page, sentence, features.score(), features));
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
