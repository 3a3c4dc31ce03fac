package dev.factmill.train;

import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Label;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.datasets.Seeded;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.text.Language;
import dev.factmill.text.SentenceSplitter;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;

/**
 * The rows of a source's training files, with the evidence that dev rows would get. None is left
 * out, but by {@link DataOptions#maxRows}.
 */
public record TestRows(TrainingRows.Source source, Settings settings) {
  /** Sums over claims of the share of found sentences that are gold, and of gold ones found. */
  public record Overlap(long claims, double precision, double recall) implements Serializable {
    Overlap plus(Overlap other) {
      return new Overlap(claims + other.claims, precision + other.precision, recall + other.recall);
    }
  }

  public Language language() {
    return source.language(settings.optionalText("language").map(Language::new).orElse(null));
  }

  /** A folder that executors can read, and that goes with the rows. */
  public Path scratch() {
    return source.train().get(0).folder();
  }

  public JavaRDD<Example> examples() {
    RowMaker maker = new RowMaker(source.options(), source.wiki());
    JavaRDD<Example> rows =
        sample().flatMap(chunk -> maker.rows(chunk, true).iterator()).map(RowMaker.Row::example);
    return Ablation.of(rows, source);
  }

  /** Of retrieval with the gold texts' sentences, for the verifiable claims that have some. */
  public Overlap overlap() {
    RetrieveStage wiki = Objects.requireNonNull(source.wiki());
    return sample()
        .flatMap(chunk -> overlaps(chunk, wiki))
        .fold(new Overlap(0, 0, 0), Overlap::plus);
  }

  private static Iterator<Overlap> overlaps(List<Claim> claims, RetrieveStage wiki)
      throws IOException, BadRow {
    SentenceSplitter splitter = SentenceSplitter.forLanguage(wiki.language());
    Iterator<Claim> searched = wiki.apply(claims).iterator();
    List<Overlap> overlaps = new ArrayList<>();
    for (Claim claim : claims) {
      List<String> found =
          searched.next().evidence().stream().map(e -> GoldEvidence.bare(e.text())).toList();
      GoldEvidence gold = GoldEvidence.of(claim);
      Set<String> wanted = new HashSet<>();
      for (Evidence text : gold.resolved(wiki)) {
        List<String> sentences =
            text.line() != null
                ? List.of(text.text())
                : splitter.split(text.text()).stream().map(span -> span.of(text.text())).toList();
        sentences.forEach(sentence -> wanted.add(GoldEvidence.bare(sentence)));
      }
      if (gold.label() != Label.NOT_ENOUGH_INFO && !wanted.isEmpty()) {
        double hits = (double) found.stream().distinct().filter(wanted::contains).count();
        overlaps.add(new Overlap(1, hits / Math.max(1, found.size()), hits / wanted.size()));
      }
    }
    return overlaps.iterator();
  }

  /** The claims of the lowest hashes, which are known before anything is retrieved. */
  private JavaRDD<List<Claim>> sample() {
    JavaRDD<List<Claim>> chunks =
        source.train().stream().map(StagedClaims::rdd).reduce(JavaRDD::union).orElseThrow();
    int most = source.options().maxRows();
    if (most == 0 || most >= source.train().stream().mapToLong(StagedClaims::claims).sum()) {
      return chunks;
    }
    List<Long> lowest = chunks.flatMap(List::iterator).map(TestRows::hash).takeOrdered(most);
    long highest = lowest.get(lowest.size() - 1);
    return chunks.map(chunk -> chunk.stream().filter(claim -> hash(claim) <= highest).toList());
  }

  private static long hash(Claim claim) {
    return Seeded.hash(0, claim.id() + claim.text());
  }
}
