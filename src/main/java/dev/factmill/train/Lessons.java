package dev.factmill.train;

import dev.factmill.base.Census;
import dev.factmill.base.InputException;
import dev.factmill.base.Progress;
import dev.factmill.base.Sparks;
import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import dev.factmill.datasets.Seeded;
import dev.factmill.model.TextPair;
import dev.factmill.store.Storage;
import dev.factmill.verify.FirstAnswer;
import dev.factmill.verify.VerifyStage;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * A teacher's answers on claims with evidence, as rows for its student. Claims are held out by
 * their text, so that a repeated one is on one side.
 *
 * @param claims how many there are, those held out included
 * @param share of the claims, held out by chance
 * @param named the hashes of claims that the user holds out
 */
public record Lessons(long claims, double share, Set<Long> named) implements Serializable {
  /** Of the rows, and of which claims are held out. */
  public static final int VERSION = 2;

  private static final double HELD_OUT_SHARE = 0.15;
  private static final double MOST_HELD_OUT = 3_000;

  /** With no {@code dev} claims, a share of the others stands in for them. */
  public static Lessons of(long claims, List<Claim> dev) {
    double share = dev.isEmpty() ? Math.min(HELD_OUT_SHARE, MOST_HELD_OUT / claims) : 0;
    return new Lessons(
        claims + dev.size(),
        share,
        dev.stream().map(Lessons::hashOfText).collect(Collectors.toSet()));
  }

  public boolean holdsOut(Claim claim) {
    long hash = hashOfText(claim);
    return hash < share * Long.MAX_VALUE || named.contains(hash);
  }

  /** Prepares the rows under a folder, unless an earlier run has. The held-out claims are dev. */
  public TrainingRows prepare(
      Storage storage, JavaRDD<List<Claim>> chunks, VerifyStage teacher, int batchSize, Path folder)
      throws IOException {
    Shards train = new Shards(storage, new Path(folder, "train"), batchSize);
    Shards dev = new Shards(storage, new Path(folder, "dev"), TrainingRows.EVALUATION_SHARDS);
    Path finished = new Path(folder, "counts.json");
    if (!storage.exists(finished)) {
      Broadcast<VerifyStage> shared = Sparks.context().broadcast(teacher);
      try (Progress progress = new Progress("Asking the teacher", claims)) {
        LongAccumulator done = progress.counter();
        JavaRDD<Tuple2<Fate, Example>> rows =
            chunks
                .flatMap(chunk -> rows(chunk, shared.value(), done).iterator())
                .persist(StorageLevel.DISK_ONLY());
        Map<Fate, Long> fates = new EnumMap<>(Fate.class);
        fates.putAll(Census.of(rows.map(Tuple2::_1)));
        if (!fates.containsKey(Fate.TRAIN) || !fates.containsKey(Fate.DEV)) {
          throw new InputException(
              "too few of the %,d claims have evidence that the model reads; distil needs thousands"
                  .formatted(claims));
        }
        JavaRDD<Example> taught = rows.filter(row -> row._1() == Fate.TRAIN).map(Tuple2::_2);
        Map<Label, Long> labels = new EnumMap<>(Census.of(taught.map(Example::label)));
        train.write(TrainingRows.number(taught));
        dev.write(TrainingRows.number(rows.filter(row -> row._1() == Fate.DEV).map(Tuple2::_2)));
        rows.unpersist(false);
        storage.write(
            finished,
            Storage.json(new RowCounts(fates, labels, fates.getOrDefault(Fate.TRAIN, 0L))));
      }
    }
    return new TrainingRows(train, dev, dev, storage.readJson(finished, RowCounts.class));
  }

  private List<Tuple2<Fate, Example>> rows(
      List<Claim> chunk, VerifyStage teacher, LongAccumulator done) throws IOException {
    List<FirstAnswer> answers = teacher.firstAnswers(chunk);
    List<Tuple2<Fate, Example>> rows = new ArrayList<>();
    for (int i = 0; i < chunk.size(); i++) {
      FirstAnswer answer = answers.get(i);
      Fate fate = holdsOut(chunk.get(i)) ? Fate.DEV : Fate.TRAIN;
      for (int p = 0; p < answer.pairs().size(); p++) {
        TextPair pair = (TextPair) answer.pairs().get(p);
        List<Evidence> second = List.of(new Evidence(null, null, pair.second(), null, null, null));
        List<Double> taught = ImitationTask.shares(answer.logits().get(p));
        long key = hash(pair.first() + "\n" + pair.second());
        rows.add(
            new Tuple2<>(
                fate, new Example(key, answer.label(), pair.first(), second, null, taught)));
      }
    }
    done.add(chunk.size());
    return rows;
  }

  private static long hashOfText(Claim claim) {
    return hash(GoldEvidence.bare(claim.text()));
  }

  /** Not negative. */
  private static long hash(String text) {
    return Seeded.hash(0, text) >>> 1;
  }
}
