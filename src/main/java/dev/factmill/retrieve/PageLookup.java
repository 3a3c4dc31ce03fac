package dev.factmill.retrieve;

import dev.factmill.index.Page;
import dev.factmill.index.PageDocument;
import dev.factmill.index.PageNames;
import dev.factmill.index.WikiSearcher;
import dev.factmill.text.Analysers;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import dev.factmill.text.PageTitles;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.TermQuery;

/** Finds a page by its title, as labelled data spells it. */
final class PageLookup {
  /** Titles are indexed by their words, so a few others may match as well as the one sought. */
  private static final int CANDIDATES = 20;

  private PageLookup() {}

  /** The page with this title, or else one whose title differs in letter case alone. */
  static Optional<Page> find(String page, Language language, WikiSearcher searcher)
      throws IOException {
    String title = FeverText.title(page);
    List<String> name = Analysers.terms(Analysers.forNames(language), PageTitles.unqualified(page));
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    query.add(new TermQuery(new Term(PageDocument.NAME, PageNames.key(name))), Occur.SHOULD);
    Analysers.terms(Analysers.forLanguage(language), title).stream()
        .limit(PageNames.MAX_WORDS)
        .forEach(
            word -> query.add(new TermQuery(new Term(PageDocument.TITLE, word)), Occur.SHOULD));
    return searcher.search(query.build(), CANDIDATES).stream()
        .map(WikiSearcher.Hit::page)
        .filter(found -> FeverText.title(found.key()).equalsIgnoreCase(title))
        .min(Comparator.comparing(found -> !FeverText.title(found.key()).equals(title)));
  }
}
