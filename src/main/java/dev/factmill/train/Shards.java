package dev.factmill.train;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.factmill.base.Json;
import dev.factmill.base.Sparks;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Numbered examples in storage: example {@code n} is in shard {@code n % count}, in order. */
public record Shards(Storage storage, Path folder, int count) implements Serializable {

  /** One shuffle. Every shard gets a file, even an empty one. */
  void write(JavaPairRDD<Long, Example> numbered) {
    Broadcast<Shards> shards = Sparks.context().broadcast(this);
    numbered
        // A number below 2^31 is its own hash code.
        .repartitionAndSortWithinPartitions(new HashPartitioner(count))
        .mapPartitionsWithIndex(
            (shard, rows) -> {
              Shards own = shards.value();
              own.storage.write(own.file(shard), out -> writeLines(rows, out));
              return List.of(shard).iterator();
            },
            true)
        .count();
    shards.destroy(false);
  }

  List<Example> read(int shard) throws IOException {
    try (InputStream in = storage.open(file(shard));
        MappingIterator<Example> lines = Json.MAPPER.readerFor(Example.class).readValues(in)) {
      return lines.readAll();
    }
  }

  /** The shards that one of several workers holds. There may be none. */
  List<List<Example>> readShare(int rank, int workers) throws IOException {
    List<List<Example>> share = new ArrayList<>();
    for (int shard = rank; shard < count; shard += workers) {
      share.add(read(shard));
    }
    return share;
  }

  public JavaRDD<Example> rdd() {
    return Sparks.context()
        .parallelize(IntStream.range(0, count).boxed().toList())
        .flatMap(shard -> read(shard).iterator());
  }

  private Path file(int shard) {
    return new Path(folder, String.format(Locale.ROOT, "%04d.jsonl", shard));
  }

  private static void writeLines(Iterator<Tuple2<Long, Example>> rows, OutputStream out)
      throws IOException {
    while (rows.hasNext()) {
      out.write(Json.MAPPER.writeValueAsBytes(rows.next()._2()));
      out.write('\n');
    }
  }
}
