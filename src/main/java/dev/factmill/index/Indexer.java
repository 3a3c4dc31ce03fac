package dev.factmill.index;

import dev.factmill.base.Progress;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Snapshot.Index;
import dev.factmill.store.Snapshot.Shard;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The {@code index} stage: the newest snapshot's tables to shards. Only their names are collected.
 */
public final class Indexer {
  private static final long PAGES_PER_SHARD = 1_000_000;
  private static final long FEWEST_PAGES_WORTH_A_CORE = 20_000;
  private static final int MAX_SHARDS = 10_000;

  /** Zero shards means as many as the corpus calls for. */
  public record Options(int shards) {
    public static Options from(Settings settings) {
      return new Options(settings.integer("index.shards", 0, MAX_SHARDS));
    }
  }

  /** The indexed snapshot, and whether it already was that. */
  public record Result(Snapshot snapshot, int shards, boolean unchanged) {}

  private Indexer() {}

  public static Result run(WikiFolder wiki, Options options) throws IOException {
    while (true) {
      Snapshot base = wiki.requireNewest();
      Index index = base.index();
      if (index != null
          && index.version() == PageDocument.VERSION
          && (options.shards() == 0 || options.shards() == index.shards().size())) {
        return new Result(base, index.shards().size(), true);
      }
      int shards =
          options.shards() > 0
              ? options.shards()
              : shardsFor(base.corpus().counts().articles(), Sparks.context().defaultParallelism());
      Optional<Snapshot> published = buildAndPublish(wiki, base, shards);
      if (published.isPresent()) {
        return new Result(published.get(), shards, false);
      }
    }
  }

  static int shardsFor(long pages, int cores) {
    long bySize = 1 + (pages - 1) / PAGES_PER_SHARD;
    return (int) Math.max(Math.max(1, bySize), Math.min(cores, pages / FEWEST_PAGES_WORTH_A_CORE));
  }

  private static Optional<Snapshot> buildAndPublish(WikiFolder wiki, Snapshot base, int count)
      throws IOException {
    long pages = base.corpus().counts().articles();
    Path folder = wiki.newDataFolder("index");
    Optional<Snapshot> published = Optional.empty();
    try (Progress progress = new Progress("Indexing pages", pages)) {
      ShardBuilder builder =
          new ShardBuilder(
              wiki, folder, new Language(base.corpus().language()), progress.counter());
      List<Shard> shards =
          ShardBuilder.rows(wiki, base, count)
              .javaRDD()
              .mapPartitions(rows -> List.of(builder.build(rows)).iterator())
              .collect();
      long indexed = shards.stream().mapToLong(Shard::pages).sum();
      if (indexed != pages) {
        throw wiki.damaged("its tables hold %d articles, not %d".formatted(indexed, pages));
      }
      Index index = new Index(PageDocument.VERSION, List.copyOf(shards));
      published = wiki.publish(Optional.of(base), base.corpus(), index);
      return published;
    } finally {
      if (published.isEmpty()) {
        wiki.storage().delete(folder);
      }
    }
  }
}
