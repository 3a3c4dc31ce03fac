package dev.factmill.retrieve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.PerExecutor;
import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.Evidence;
import dev.factmill.index.Page;
import dev.factmill.index.WikiSearcher;
import dev.factmill.retrieve.SentenceRanker.Ranked;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Snapshot.Index;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import dev.factmill.text.NounPhrases;
import java.io.IOException;
import java.io.Serializable;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Joins each claim with its evidence in one indexed snapshot. Every task searches all shards. */
public record RetrieveStage(WikiFolder wiki, Snapshot snapshot, Options options)
    implements ClaimStage {
  private static final int VERSION = 1;
  private static final PerExecutor<WikiSearcher> SEARCHERS = new PerExecutor<>();

  /** Binau and Schulte's (2020) k and l. */
  public record Options(int pages, int sentences) implements Serializable {
    public static Options from(Settings settings) {
      return new Options(
          settings.integer("retrieve.k", 1, 1000), settings.integer("retrieve.l", 1, 1000));
    }
  }

  public Language language() {
    return new Language(snapshot.corpus().language());
  }

  @Override
  public String fingerprint() {
    return Fingerprint.of(VERSION, snapshot, options);
  }

  @Override
  public List<Claim> apply(List<Claim> claims) throws IOException {
    return search(searcher -> findEvidence(claims, searcher));
  }

  /** All sentences of the page with this title; none if the wiki lacks it. */
  public List<Evidence> sentencesOf(String title) throws IOException {
    return search(searcher -> PageLookup.find(title, language(), searcher)).stream()
        .flatMap(
            page ->
                page.sentences().stream()
                    .map(
                        s ->
                            new Evidence(
                                page.key(), s.line(), s.text(), null, page.revisionId(), null)))
        .toList();
  }

  private <R> R search(IOFunction<WikiSearcher, R> work) throws IOException {
    Index index = Objects.requireNonNull(snapshot.index());
    return SEARCHERS.use(
        Fingerprint.of(wiki.root().toString(), index), () -> new WikiSearcher(wiki, index), work);
  }

  private List<Claim> findEvidence(List<Claim> claims, WikiSearcher searcher) throws IOException {
    Language language = language();
    NounPhrases nounPhrases = NounPhrases.forLanguage(language);
    SentenceRanker ranker = new SentenceRanker(language);
    Claim.Origin origin = new Claim.Origin(snapshot.number(), language.code());
    List<Claim> joined = new ArrayList<>();
    for (Claim claim : claims) {
      String text = FeverText.plain(claim.text());
      ClaimTerms terms = ClaimTerms.of(text, nounPhrases.in(text), language, searcher);
      var pages = searcher.search(PageQuery.of(text, terms, language, searcher), options.pages());
      List<Evidence> evidence =
          ranker.rank(terms, pages).stream()
              .limit(options.sentences())
              .map(this::evidence)
              .toList();
      joined.add(claim.withEvidence(evidence, origin));
    }
    return joined;
  }

  private Evidence evidence(Ranked ranked) {
    return new Evidence(
        ranked.page().key(),
        ranked.sentence().line(),
        ranked.sentence().text(),
        Math.round(ranked.score() * 1e4) / 1e4,
        ranked.page().revisionId(),
        url(ranked.page()));
  }

  /** The link to the very revision that was read. */
  private @Nullable String url(Page page) {
    String site = snapshot.corpus().indexUrl();
    String title = URLEncoder.encode(page.key().replace(' ', '_'), UTF_8);
    return site == null || page.revisionId() == null
        ? null
        : site + "?title=" + title + "&oldid=" + page.revisionId();
  }
}
