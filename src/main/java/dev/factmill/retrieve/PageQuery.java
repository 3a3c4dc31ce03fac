package dev.factmill.retrieve;

import dev.factmill.index.PageDocument;
import dev.factmill.index.PageNames;
import dev.factmill.index.WikiSearcher;
import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * The query for a claim's pages: its words in body and title, its noun phrases weighing more, and
 * any page that it names. It is built from terms, so no text is ever read as query syntax.
 */
final class PageQuery {
  // Chosen by page recall on FEVER's and the Danish training claims.
  private static final float TITLE_WEIGHT = 0.5f;
  private static final float NOUN_PHRASE_WEIGHT = 1.5f;
  private static final float NAME_WEIGHT = 0.5f;

  /** Keeps a name of stop words alone, such as "It", findable. */
  private static final double LEAST_NAME_RARITY = 0.5;

  private static final int MAX_NAMES = 200;

  private PageQuery() {}

  static Query of(String claim, ClaimTerms terms, Language language, WikiSearcher searcher)
      throws IOException {
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    terms
        .weights()
        .forEach(
            (term, weight) -> {
              float boost = weight.inNounPhrase() ? NOUN_PHRASE_WEIGHT : 1;
              query.add(new BoostQuery(term(PageDocument.BODY, term), boost), Occur.SHOULD);
              query.add(
                  new BoostQuery(term(PageDocument.TITLE, term), boost * TITLE_WEIGHT),
                  Occur.SHOULD);
            });
    List<Query> named = new ArrayList<>();
    for (String name : namesIn(claim, language, searcher)) {
      // A name counts as much as its words are rare: "Film" names a page too.
      Set<String> words = new HashSet<>(List.of(name.split(" ")));
      words.addAll(Analysers.terms(Analysers.forLanguage(language), name));
      double rarity = Math.max(LEAST_NAME_RARITY, terms.rarityOf(words::contains));
      Query match = new ConstantScoreQuery(term(PageDocument.NAME, name));
      named.add(new BoostQuery(match, NAME_WEIGHT * (float) rarity));
    }
    return query.add(new DisjunctionMaxQuery(named, 0), Occur.SHOULD).build();
  }

  /** The runs of the claim's words that are some page's name. */
  private static Set<String> namesIn(String claim, Language language, WikiSearcher searcher)
      throws IOException {
    Set<String> runs = new LinkedHashSet<>();
    for (Analyzer spelling : PageNames.spellings(language)) {
      List<String> words = Analysers.terms(spelling, claim);
      for (int start = 0; start < Math.min(words.size(), ClaimTerms.MAX_TERMS); start++) {
        int last = Math.min(words.size(), start + PageNames.MAX_WORDS);
        for (int end = start + 1; end <= last; end++) {
          runs.add(PageNames.key(words.subList(start, end)));
        }
      }
    }
    Set<String> names = new LinkedHashSet<>();
    for (String run : runs) {
      if (names.size() < MAX_NAMES && searcher.pagesWith(PageDocument.NAME, run) > 0) {
        names.add(run);
      }
    }
    return names;
  }

  private static Query term(String field, String term) {
    return new TermQuery(new Term(field, term));
  }
}
