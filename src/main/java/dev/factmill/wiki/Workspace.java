package dev.factmill.wiki;

import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot.StoredFile;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Where the tasks of one parse write and read tables. It is cheap to send to a task.
 *
 * @param folder a new data folder of the wiki
 * @param partitions how many files a table has at most
 */
record Workspace(Broadcast<WikiFolder> wiki, Path folder, int partitions) implements Serializable {

  TableWriter writer(Table table) {
    return new TableWriter(wiki.value(), folder, table);
  }

  /** The rows of files that an earlier job wrote, one partition for each. */
  JavaRDD<Group> read(List<StoredFile> files) {
    return Sparks.context()
        .parallelize(files, Math.max(1, files.size()))
        .flatMap(file -> Tasks.iterate(Tasks.closeAtEnd(open(file))::read));
  }

  /** Removes files that a later job has replaced. */
  void discard(List<StoredFile> files) throws IOException {
    for (StoredFile file : files) {
      wiki.value().storage().delete(wiki.value().locate(file));
    }
  }

  private ParquetReader<Group> open(StoredFile file) throws IOException {
    return ParquetReader.builder(new GroupReadSupport(), wiki.value().locate(file))
        .withConf(wiki.value().storage().hadoop())
        .build();
  }
}
