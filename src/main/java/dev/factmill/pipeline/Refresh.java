package dev.factmill.pipeline;

import com.typesafe.config.ConfigFactory;
import dev.factmill.base.Settings;
import dev.factmill.index.Indexer;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Snapshot.Corpus;
import dev.factmill.store.Snapshot.Index;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.wiki.Changes;
import dev.factmill.wiki.Delta;
import dev.factmill.wiki.Draft;
import dev.factmill.wiki.Parser;
import dev.factmill.wiki.Revision;
import dev.factmill.wiki.dump.Dump;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Brings a wiki folder up to a dump: redoes the pages that differ from the newest snapshot's, and
 * publishes tables and index as one snapshot. The loser of a race starts again from the winner's.
 */
public final class Refresh {
  /**
   * The settings of both stages, and the {@code refresh} section.
   *
   * @param force whether to take a dump that {@link RefreshGuard} would refuse
   * @param maxDropped the share of the pages that a dump may lose
   */
  public record Options(
      Parser.Options parsing, Indexer.Options indexing, boolean force, double maxDropped) {
    public static Options from(Settings settings) {
      return new Options(
          Parser.Options.from(settings),
          Indexer.Options.from(settings),
          settings.flag("refresh.force"),
          settings.number("refresh.max-dropped", 0, 1));
    }
  }

  /**
   * What was done to get the indexed snapshot of the dump.
   *
   * @param changes absent if the newest snapshot was of this dump already
   * @param rebuilt why the earlier tables or index could not be built on
   * @param reading see {@link Parser#reading}
   * @param afterReading all other time, but for starting Spark
   */
  public record Result(
      Indexer.Result indexed,
      @Nullable Changes changes,
      @Nullable String rebuilt,
      Duration reading,
      Duration afterReading) {

    public Parser.Result parsed() {
      return new Parser.Result(indexed.snapshot(), changes == null);
    }
  }

  private final Dump dump;
  private final WikiFolder wiki;
  private final Options options;
  private final Parser parser;
  private final Instant start;

  private Refresh(Dump dump, WikiFolder wiki, Options options) throws IOException {
    this.dump = dump;
    this.wiki = wiki;
    this.options = options;
    this.parser = new Parser(dump, wiki, options.parsing);
    this.start = Instant.now().minus(parser.reading());
  }

  /** The {@code refresh} command: the wiki keeps its scope and language unless others are set. */
  public static Result run(WikiFolder wiki, String dump, Settings settings) throws IOException {
    // The winner of a race may have changed those, too.
    return untilPublished(wiki, newest -> after(newest, wiki, dump, settings));
  }

  private static Refresh after(
      Optional<Snapshot> newest, WikiFolder wiki, String dump, Settings settings)
      throws IOException {
    Optional<Language> chosen = settings.optionalText("language").map(Language::new);
    if (newest.isEmpty()) {
      return new Refresh(Dump.open(wiki.storage(), dump, chosen), wiki, Options.from(settings));
    }
    Corpus corpus = newest.get().corpus();
    Options options =
        Options.from(
            settings.withDefaults(ConfigFactory.parseMap(Map.of("parse.scope", corpus.scope()))));
    Language language = chosen.orElse(new Language(corpus.language()));
    Dump source = Dump.open(wiki.storage(), dump, Optional.of(language));
    RefreshGuard guard = new RefreshGuard(source, newest.get());
    if (!options.force) {
      // Before Spark starts.
      guard.requireSameWikiAndNoEarlierDate();
    } else if (guard.otherWiki().isPresent()) {
      source = Dump.open(wiki.storage(), dump, chosen);
    }
    return new Refresh(source, wiki, options);
  }

  /** With just these options. On failure nothing is published, and what was written is removed. */
  public static Result run(Dump dump, WikiFolder wiki, Options options) throws IOException {
    Refresh refresh = new Refresh(dump, wiki, options);
    return untilPublished(wiki, any -> refresh);
  }

  private static Result untilPublished(
      WikiFolder wiki, IOFunction<Optional<Snapshot>, Refresh> attempt) throws IOException {
    while (true) {
      Optional<Snapshot> newest = wiki.newest();
      Optional<Result> result = attempt.apply(newest).follow(newest);
      if (result.isPresent()) {
        return result.get();
      }
    }
  }

  /** Nothing if another job published first. */
  private Optional<Result> follow(Optional<Snapshot> base) throws IOException {
    Optional<Index> earlier = base.map(Snapshot::index);
    boolean indexFits = options.indexing.accepts(earlier.orElse(null));
    if (parser.isDoneIn(base) && indexFits) {
      return Optional.of(result(Indexer.Result.of(base.orElseThrow(), true), null, null));
    }
    try (Draft draft = new Draft(wiki, "refresh")) {
      Corpus corpus;
      Changes changes = null;
      Optional<Delta> delta = Optional.empty();
      if (parser.isDoneIn(base)) {
        corpus = base.orElseThrow().corpus();
      } else {
        Optional<RefreshGuard> guard =
            base.filter(snapshot -> !options.force).map(last -> new RefreshGuard(dump, last));
        if (guard.isPresent()) {
          guard.get().requireSameWikiAndNoEarlierDate();
          guard.get().requireNotLeftBehind(parser.dumpChecksum());
        }
        Revision revision = parser.read(base.map(Snapshot::corpus), draft);
        changes = revision.changes();
        if (guard.isPresent()) {
          guard.get().requireProgress(changes, revision.counts(), options.maxDropped);
        }
        corpus = revision.complete();
        delta = canUpdate(earlier) ? revision.delta(corpus) : delta;
      }
      Indexer indexer = new Indexer(corpus, draft);
      Index index =
          delta.isPresent()
              ? indexer.update(earlier.orElseThrow(), delta.get())
              : indexer.build(options.indexing);
      Optional<Snapshot> published = draft.publish(base, corpus, index);
      if (published.isEmpty()) {
        return Optional.empty();
      }
      String rebuilt = delta.isPresent() ? null : base.map(this::whyRebuilt).orElse(null);
      return Optional.of(result(Indexer.Result.of(published.get(), false), changes, rebuilt));
    }
  }

  /** An update decides the number of shards by itself, so a stated one means a new index. */
  private boolean canUpdate(Optional<Index> earlier) {
    return options.indexing.shards() == 0 && options.indexing.accepts(earlier.orElse(null));
  }

  private String whyRebuilt(Snapshot base) {
    Corpus corpus = base.corpus();
    if (corpus.ledger() == null) {
      return "everything, as the wiki was of format 1";
    }
    if (!parser.canBuildOn(corpus)) {
      return "everything, as the parser's version, the scope, the language or the site has changed";
    }
    return base.index() == null
        ? "the index, as snapshot " + base.number() + " has none"
        : "the index, as its version has changed or a number of shards is given";
  }

  private Result result(
      Indexer.Result indexed, @Nullable Changes changes, @Nullable String rebuilt) {
    Duration all = Duration.between(start, Instant.now());
    return new Result(indexed, changes, rebuilt, parser.reading(), all.minus(parser.reading()));
  }
}
