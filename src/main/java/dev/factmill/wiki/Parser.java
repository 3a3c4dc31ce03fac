package dev.factmill.wiki;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Snapshot.Corpus;
import dev.factmill.store.Snapshot.Ledger;
import dev.factmill.store.Snapshot.Origin;
import dev.factmill.store.Snapshot.StoredFile;
import dev.factmill.store.WikiFolder;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.Format;
import dev.factmill.wiki.markup.Scope;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;

/**
 * A dump on its way into a wiki folder. {@link #run} is the {@code parse} stage; {@code refresh}
 * calls {@link #read} with the snapshot to build on.
 */
public final class Parser {
  /** Below this, a further task costs more than it saves. */
  private static final long MIN_TASK_BYTES = 512 << 10;

  /** More splits than cores, so that a slow one does not hold up the rest. */
  private static final int SPLITS_PER_CORE = 2;

  /**
   * The {@code parse} section of the settings.
   *
   * @param maxPageSize in characters
   * @param maxSplitSize in bytes as they are stored
   */
  public record Options(Scope scope, int maxPageSize, long maxSplitSize) implements Serializable {
    private static final long LARGEST_PAGE = 512 << 20;

    public static Options from(Settings settings) {
      long maxPageSize = settings.bytes("parse.max-page-size");
      if (maxPageSize > LARGEST_PAGE) {
        throw new InputException("parse.max-page-size must be at most 512 MiB");
      }
      return new Options(
          settings.choice("parse.scope", Scope.class),
          (int) maxPageSize,
          settings.bytes("parse.max-split-size"));
    }
  }

  /**
   * The snapshot that holds the dump.
   *
   * @param unchanged whether the newest snapshot was already of this dump and these options
   */
  public record Result(Snapshot snapshot, boolean unchanged) {}

  private final Dump dump;
  private final Options options;
  private final Rendering rendering;
  private final Broadcast<WikiFolder> wiki;
  private final List<StoredFile> sources;
  private Duration reading;

  /** Takes the dump's checksums. */
  public Parser(Dump dump, WikiFolder wiki, Options options) throws IOException {
    wiki.requireOwn();
    dump.notes().forEach(System.err::println);
    this.dump = dump;
    this.options = options;
    this.rendering = Rendering.of(dump, options);
    this.wiki = Sparks.context().broadcast(wiki);
    Instant start = Instant.now();
    this.sources = Checksums.of(dump, this.wiki);
    this.reading = Duration.between(start, Instant.now());
  }

  /**
   * Publishes the dump's tables, written whole, as a snapshot with no index. On failure nothing is
   * published, and what was written is removed.
   */
  public static Result run(Dump dump, WikiFolder wiki, Options options) throws IOException {
    return new Parser(dump, wiki, options).publishIfChanged(wiki);
  }

  /** What the dump says of itself. */
  public static Origin originOf(Dump dump) {
    return new Origin(
        dump.wiki().orElse(""),
        dump.site().language(),
        dump.date().map(LocalDate::toString).orElse(""));
  }

  /** Whether the snapshot is of this dump, parser and settings. */
  public boolean isDoneIn(Optional<Snapshot> snapshot) {
    return snapshot.isPresent() && snapshot.get().corpus().fingerprint().equals(fingerprint());
  }

  /** Whether an unchanged page would get the rows that it has there. */
  public boolean canBuildOn(Corpus base) {
    return base.ledger() != null && base.ledger().rendering().equals(rendering.fingerprint());
  }

  public String dumpChecksum() {
    return Corpus.dumpChecksum(sources);
  }

  /** The time spent so far on checksums, unpacking, and hashing or rendering the pages. */
  public Duration reading() {
    return reading;
  }

  /** Reads the dump, and writes the rows of the pages that {@code base} cannot give. */
  public Revision read(Optional<Corpus> base, Draft draft) throws IOException {
    Optional<Ledger> ledger = base.map(Corpus::ledger);
    Optional<Corpus> kept = base.filter(this::canBuildOn);
    List<StoredFile> earlier = ledger.map(Ledger::pages).orElse(List.of());
    // As a multiple of the earlier number, each partition finds its entries in one file.
    int unit = Math.max(1, earlier.size());
    int partitions = unit * Math.max(1, Math.round((float) tasks(1) / unit));
    Workspace workspace = new Workspace(wiki, draft.folder(), partitions);
    // Elsewhere a page is all records of its title, so one record cannot be told to be unchanged.
    List<StoredFile> known =
        kept.isPresent() && dump.format() == Format.MEDIAWIKI
            ? ledger.orElseThrow().hashes()
            : List.of();

    Instant start = Instant.now();
    dump.verify(draft.wiki().storage());
    long splitSize = (dump.bytes() - 1) / tasks(SPLITS_PER_CORE) + 1;
    PagesByTitle pages = new PagesByTitle(dump.splits(splitSize), rendering, known, workspace);
    reading = reading.plus(Duration.between(start, Instant.now()));

    PageTables.Result written = PageTables.write(pages, rendering, earlier, workspace);
    requireArticle(written.tally());
    return new Revision(kept, describe(written), written, rendering, workspace);
  }

  private Result publishIfChanged(WikiFolder folder) throws IOException {
    Optional<Snapshot> newest = folder.newest();
    if (!isDoneIn(newest)) {
      try (Draft draft = new Draft(folder, "tables")) {
        Corpus corpus = read(Optional.empty(), draft).complete();
        // Another job may publish first: then its snapshot is the one to compare with and follow.
        for (; !isDoneIn(newest); newest = folder.newest()) {
          Optional<Snapshot> published = draft.publish(newest, corpus, null);
          if (published.isPresent()) {
            return new Result(published.get(), false);
          }
        }
      }
    }
    return new Result(newest.orElseThrow(), true);
  }

  private String fingerprint() {
    return Fingerprint.of(dumpChecksum(), rendering.fingerprint(), options.maxPageSize);
  }

  private Corpus describe(PageTables.Result written) {
    Map<String, List<StoredFile>> tables = new LinkedHashMap<>();
    for (Table table : Table.values()) {
      tables.put(table.tableName(), Written.filesOf(table, written.files()));
    }
    List<StoredFile> ledger = Written.filesOf(Bookkeeping.LEDGER, written.files());
    return new Corpus(
        fingerprint(),
        dump.language().code(),
        dump.format().label(),
        options.scope.name().toLowerCase(Locale.ROOT),
        dump.site().indexUrl(),
        originOf(dump),
        sources,
        written.tally().counts(),
        tables,
        List.of(),
        new Ledger(rendering.fingerprint(), ledger, written.hashes()));
  }

  /** How many tasks share the dump: enough for the cores, and for the limit on a split's size. */
  private int tasks(int perCore) {
    long worthwhile = dump.bytes() / MIN_TASK_BYTES;
    long forCores = Math.min(worthwhile, (long) perCore * Sparks.context().defaultParallelism());
    return Math.toIntExact(Math.max(forCores, (dump.bytes() - 1) / options.maxSplitSize + 1));
  }

  private void requireArticle(Tally counts) {
    if (counts.articles == 0) {
      throw new InputException(
          "%s: no article in %d pages (%d redirects, %d other namespaces, %d empty, %d too large)"
              .formatted(
                  dump.name(),
                  counts.pages,
                  counts.redirects,
                  counts.otherNamespaces,
                  counts.empty,
                  counts.tooLarge));
    }
  }
}
