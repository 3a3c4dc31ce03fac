package dev.factmill.pipeline;

import dev.factmill.base.Progress;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.datasets.Anonymiser;
import dev.factmill.datasets.EvidenceSwap;
import dev.factmill.index.Indexer;
import dev.factmill.pipeline.AuditScore.Sums;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.score.Gold;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.verify.Verifier;
import dev.factmill.wiki.Parser;
import dev.factmill.wiki.dump.Dump;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Whether the model in {@code verify.model} reads its evidence: its accuracy as the claims and the
 * evidence are changed. Evidence is retrieved once, and only sums reach the driver.
 */
public final class Audit {
  /** How the claims are put to the model. All but the symmetric one use the standard claims. */
  public enum Condition {
    STANDARD,
    SYMMETRIC,
    ANONYMISED,
    EVIDENCE_REMOVED,
    EVIDENCE_SWAPPED;

    /** Its name in JSON. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Labelled claims. A condition whose file is null is left out.
   *
   * @param corpus where the standard claims' evidence is found; with none, they bring their own
   */
  public record Data(@Nullable String claims, Training.Corpus corpus, @Nullable String symmetric) {
    /** FEVER's, in a folder that is laid out as for the recipes. */
    public static Data under(String folder) {
      return new Data(
          folder + "/fever-dev-subset/claims.jsonl",
          new Training.Corpus(null, folder + "/fever-dev-subset/wiki-pages.jsonl.gz"),
          folder + "/fever-symmetric/fever_symmetric_dev.jsonl");
    }
  }

  /** A wiki, which may still have to be built. */
  private record Corpus(Language language, IOSupplier<RetrieveStage> search) {}

  /** A file and its model, both found good before any long work. */
  private record Checked(StagedClaims claims, Language language, ClaimStage model) {}

  private final Storage storage;
  private final Settings settings;
  private final Path scratch;
  private final Map<Condition, AuditScore> scores = new EnumMap<>(Condition.class);

  private Audit(Storage storage, Settings settings, Path scratch) {
    this.storage = storage;
    // The conditions decide what is hidden, even for a model that was trained with markers.
    this.settings = settings.with("verify.anonymise", false);
    this.scratch = scratch;
  }

  /**
   * The score under each of these conditions that the data allows. A bad row is an error.
   *
   * @param work a folder that executors can read; what is put there is deleted again
   */
  public static Map<Condition, AuditScore> run(
      Storage storage, Settings settings, Data data, Set<Condition> conditions, Path work)
      throws IOException {
    Path scratch = new Path(work, ".audit-" + UUID.randomUUID());
    try {
      return new Audit(storage, settings, scratch).run(data, conditions);
    } finally {
      storage.delete(scratch);
    }
  }

  private Map<Condition, AuditScore> run(Data data, Set<Condition> conditions) throws IOException {
    Corpus corpus = open(data.corpus());
    Checked standard =
        data.claims() == null || Set.of(Condition.SYMMETRIC).containsAll(conditions)
            ? null
            : check(data.claims(), corpus);
    Checked symmetric =
        data.symmetric() == null || !conditions.contains(Condition.SYMMETRIC)
            ? null
            : check(data.symmetric(), null);
    if (symmetric != null) {
      score(Condition.SYMMETRIC, symmetric.claims().rdd(), symmetric);
    }
    if (standard != null) {
      JavaRDD<List<Claim>> claims = standard.claims().rdd();
      if (corpus != null) {
        RetrieveStage search = corpus.search().get();
        claims = claims.map(search::apply).persist(StorageLevel.DISK_ONLY());
      }
      try {
        probe(claims, standard, conditions);
      } finally {
        claims.unpersist(false);
      }
    }
    return Collections.unmodifiableMap(scores);
  }

  private void probe(JavaRDD<List<Claim>> claims, Checked standard, Set<Condition> conditions) {
    Anonymiser anonymiser = Anonymiser.from(settings, standard.language());
    if (conditions.contains(Condition.STANDARD)) {
      score(Condition.STANDARD, claims, standard);
    }
    if (conditions.contains(Condition.ANONYMISED)) {
      long changed =
          claims
              .flatMap(List::iterator)
              .filter(claim -> anonymiser.hide(claim.text(), claim.evidence()).isPresent())
              .count();
      // With no name to hide, any model would keep its accuracy.
      if (changed > 0) {
        var hidden = claims.map(chunk -> chunk.stream().map(anonymiser::hide).toList());
        score(Condition.ANONYMISED, hidden, standard);
        scores.computeIfPresent(Condition.ANONYMISED, (any, score) -> score.withHidden(changed));
      }
    }
    if (conditions.contains(Condition.EVIDENCE_REMOVED)) {
      var alone = claims.map(chunk -> chunk.stream().map(Audit::alone).toList());
      score(Condition.EVIDENCE_REMOVED, alone, standard);
    }
    if (conditions.contains(Condition.EVIDENCE_SWAPPED)) {
      score(
          Condition.EVIDENCE_SWAPPED,
          EvidenceSwap.apply(claims, standard.claims().claims()),
          standard);
    }
  }

  /** With no sentence at all, the verdict would be NOT ENOUGH INFO whatever the model thinks. */
  private static Claim alone(Claim claim) {
    return new Claim(
        claim.id(), claim.text(), List.of(Evidence.BLANK), null, null, claim.columns());
  }

  private void score(Condition condition, JavaRDD<List<Claim>> chunks, Checked file) {
    long count = file.claims().claims();
    Broadcast<ClaimStage> model = Sparks.context().broadcast(file.model());
    try (Progress progress = new Progress("Audit: " + condition.key().replace('_', ' '), count)) {
      LongAccumulator done = progress.counter();
      Sums sums =
          chunks
              .flatMap(
                  chunk -> {
                    List<Claim> decided = model.value().apply(chunk);
                    done.add(chunk.size());
                    return decided.iterator();
                  })
              .map(Sums::of)
              .fold(Sums.NONE, Sums::plus);
      if (sums.claims() > 0) {
        scores.put(condition, sums.score());
      }
    } finally {
      model.destroy(false);
    }
  }

  private Checked check(String name, @Nullable Corpus corpus) throws IOException {
    RowFile file = ClaimsFile.at(storage, name, settings);
    StagedClaims.Requirement requirement =
        claim -> {
          Gold.read(claim.columns());
          if (corpus == null && claim.sentences() == null) {
            throw new BadRow("no evidence text; add an 'evidence' column, or --wiki for --claims");
          }
        };
    StagedClaims claims = StagedClaims.stage(file, scratch, requirement, true);
    Language language =
        corpus == null ? Labelling.language(settings, file, claims.sample()) : corpus.language();
    return new Checked(
        claims, language, new Verifier(storage, settings, language).stage(claims.folder()));
  }

  private @Nullable Corpus open(Training.Corpus named) throws IOException {
    Retrieval retrieval = new Retrieval(storage, settings);
    if (named.wiki() != null) {
      WikiFolder wiki = WikiFolder.at(storage, named.wiki());
      RetrieveStage search = retrieval.stage(wiki, wiki.requireIndexed(), scratch);
      return new Corpus(search.language(), () -> search);
    }
    if (named.dump() == null) {
      return null;
    }
    Dump dump =
        Dump.open(storage, named.dump(), settings.optionalText("language").map(Language::new));
    WikiFolder wiki = new WikiFolder(storage, new Path(scratch, "wiki"));
    return new Corpus(
        dump.language(),
        () -> {
          Parser.run(dump, wiki, Parser.Options.from(settings));
          return retrieval.stage(
              wiki, Indexer.run(wiki, Indexer.Options.from(settings)).snapshot(), scratch);
        });
  }
}
