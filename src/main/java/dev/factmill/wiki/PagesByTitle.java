package dev.factmill.wiki;

import dev.factmill.base.Progress;
import dev.factmill.base.Sparks;
import dev.factmill.wiki.dump.Coverage;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.PageReader;
import dev.factmill.wiki.dump.RawPage;
import dev.factmill.wiki.dump.Split;
import dev.factmill.wiki.markup.Site;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A dump's pages, shuffled so that those of one title follow each other, in the dump's order.
 *
 * <p>Each split ends with a report. The reports travel through the same shuffle, to a partition of
 * their own, so those that the driver sees are of the very attempts that gave the pages.
 */
final class PagesByTitle {
  /** What goes through the shuffle: one of the two. */
  private record Entry(@Nullable Page page, @Nullable Report report) implements Serializable {}

  private record Report(Coverage coverage, Tally tally) implements Serializable {}

  /** A report has the empty title, which no page has. */
  private record Key(String title, int split, long number)
      implements Comparable<Key>, Serializable {
    private static final Comparator<Key> ORDER =
        Comparator.comparing(Key::title)
            .thenComparingInt(Key::split)
            .thenComparingLong(Key::number);

    @Override
    public int compareTo(Key other) {
      return ORDER.compare(this, other);
    }
  }

  private final JavaRDD<Entry> entries;
  private final int partitions;
  private final Tally tally = new Tally();

  /** Reads the whole dump, and refuses it if it is damaged. */
  PagesByTitle(Dump dump, List<Split> splits, Parser.Options options, Workspace workspace) {
    partitions = workspace.partitions();
    Site site = new Site(dump.language(), dump.site().namespaces(), dump.site().capitalLinks());
    try (Progress progress = new Progress("Reading the dump (bytes)", dump.bytes())) {
      LongAccumulator bytesRead = progress.counter();
      entries =
          Sparks.context()
              .parallelize(splits, splits.size())
              .flatMapToPair(
                  split ->
                      Tasks.iterate(new SplitSource(split, site, options, workspace, bytesRead)))
              .repartitionAndSortWithinPartitions(new ByTitle(partitions))
              .values();
      List<Report> reports =
          entries.map(Entry::report).collectPartitions(new int[] {partitions})[0];
      Coverage.requireTiling(reports.stream().map(Report::coverage).toList());
      reports.forEach(report -> tally.add(report.tally));
    }
  }

  /** The pages that were read, and those of them that were left out. */
  Tally tally() {
    return tally;
  }

  /** Runs a task on each partition of pages, and collects what they return. */
  <T> List<T> process(FlatMapFunction<Iterator<Page>, T> task) {
    int[] ofPages = IntStream.range(0, partitions).toArray();
    List<List<T>> results =
        List.of(entries.map(Entry::page).mapPartitions(task).collectPartitions(ofPages));
    return results.stream().flatMap(List::stream).toList();
  }

  private static final class SplitSource implements Tasks.Source<Tuple2<Key, Entry>> {
    private final int split = TaskContext.getPartitionId();
    private final Tally tally = new Tally();
    private final PageReader reader;
    private final PageMaker maker;
    private final LongAccumulator bytesRead;
    private long bytesShown;
    private boolean reported;

    SplitSource(
        Split split,
        Site site,
        Parser.Options options,
        Workspace workspace,
        LongAccumulator bytesRead)
        throws IOException {
      this.reader =
          Tasks.closeAtEnd(
              new PageReader(workspace.wiki().value().storage(), split, options.maxPageSize()));
      this.maker = new PageMaker(split.file().format(), site, options.scope(), tally);
      this.bytesRead = bytesRead;
    }

    @Override
    public @Nullable Tuple2<Key, Entry> next() throws IOException {
      if (reported) {
        return null;
      }
      for (RawPage raw = reader.next(); raw != null; raw = reader.next()) {
        Page page = maker.make(raw);
        if (page != null) {
          showProgress();
          return new Tuple2<>(new Key(page.title(), split, tally.pages), new Entry(page, null));
        }
      }
      showProgress();
      reported = true;
      Report report = new Report(reader.coverage(), tally);
      return new Tuple2<>(new Key("", split, 0), new Entry(null, report));
    }

    private void showProgress() throws IOException {
      long bytes = reader.bytesRead();
      bytesRead.add(bytes - bytesShown);
      bytesShown = bytes;
    }
  }

  private static final class ByTitle extends Partitioner {
    private final int ofPages;

    ByTitle(int ofPages) {
      this.ofPages = ofPages;
    }

    @Override
    public int numPartitions() {
      return ofPages + 1;
    }

    @Override
    public int getPartition(Object key) {
      String title = ((Key) key).title;
      return title.isEmpty() ? ofPages : Math.floorMod(title.hashCode(), ofPages);
    }
  }
}
