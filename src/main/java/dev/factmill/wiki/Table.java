package dev.factmill.wiki;

import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Snapshot.StoredFile;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;
import scala.jdk.javaapi.CollectionConverters;

/** The tables of a snapshot. {@code data-schema/} describes their columns. */
public enum Table {
  ABSTRACTS,
  SENTENCES,
  LINKS,
  REDIRECTS;

  public String tableName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public StructType schema() {
    StructField title = column("title", StringType);
    StructField line = column("line", IntegerType);
    StructField text = column("text", StringType);
    StructField target = column("target", StringType);
    return DataTypes.createStructType(
        switch (this) {
          case ABSTRACTS ->
              List.of(
                  column("page_id", LongType),
                  DataTypes.createStructField("revision_id", LongType, true),
                  title,
                  text);
          case SENTENCES -> List.of(title, line, text);
          case LINKS ->
              List.of(
                  title,
                  line,
                  column("anchor", StringType),
                  target,
                  column("raw_target", StringType));
          case REDIRECTS -> List.of(title, target);
        });
  }

  /** The rows of the files that the manifest lists, in no particular order. */
  public Dataset<Row> read(WikiFolder wiki, Snapshot snapshot) throws IOException {
    List<StoredFile> files = snapshot.corpus().tables().get(tableName());
    if (files == null) {
      throw wiki.damaged("snapshot " + snapshot.number() + " has no table of " + tableName());
    }
    List<Path> paths = new ArrayList<>();
    for (StoredFile file : files) {
      paths.add(wiki.locate(file));
    }
    // DataFrameReader takes paths for globs. Told not to, it reads each such file many times.
    SparkSession spark = Sparks.session();
    Map<String, String> noOptions = Map$.MODULE$.empty();
    FileIndex index =
        new InMemoryFileIndex(
            spark,
            CollectionConverters.asScala(paths).toSeq(),
            noOptions,
            Option.empty(),
            NoopCache$.MODULE$,
            Option.apply(PartitionSpec.emptySpec()),
            Option.empty());
    return spark.baseRelationToDataFrame(
        new HadoopFsRelation(
            index,
            new StructType(),
            schema(),
            Option.empty(),
            new ParquetFileFormat(),
            noOptions,
            spark));
  }

  private static StructField column(String name, DataType type) {
    return DataTypes.createStructField(name, type, false);
  }
}
