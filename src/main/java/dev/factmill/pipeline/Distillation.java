package dev.factmill.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.typesafe.config.ConfigFactory;
import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.claims.ChunkJob;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.StagedClaims.Requirement;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.model.Architecture;
import dev.factmill.model.Checkpoint;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.Output;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.train.Examination;
import dev.factmill.train.Fate;
import dev.factmill.train.Lessons;
import dev.factmill.train.Trainer;
import dev.factmill.train.TrainingRows;
import dev.factmill.verify.Compute;
import dev.factmill.verify.ConcatInput;
import dev.factmill.verify.Student;
import dev.factmill.verify.Verifier;
import dev.factmill.verify.VerifyStage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Trains a verifier's first layers to answer as it does, on the user's claims. The result is a copy
 * of the verifier with that {@link Student} in its folder.
 */
public final class Distillation {
  /** Its training settings, where the user gives none. */
  private static final String SETTINGS = "/dev/factmill/conf/distil.conf";

  /** They pass through the driver. */
  private static final int MOST_DEV_CLAIMS = 50_000;

  /**
   * The student's record; see {@code data-schema/training.md}.
   *
   * @param pairs those that it learnt from
   * @param seconds that the command took
   * @param paysAfter so many claims, on the same cores; null if it saves nothing
   */
  public record Result(
      int format,
      String teacher,
      double margin,
      boolean joint,
      int layers,
      long claims,
      long rejected,
      long pairs,
      Examination heldOut,
      double seconds,
      @Nullable Long paysAfter) {}

  private final long start = System.nanoTime();
  private final Storage storage;
  private final Settings settings;
  private final double mostLoss;
  private final Path out;
  private final ModelFolder folder;

  public Distillation(Storage storage, Settings given, String out) throws IOException {
    this.storage = storage;
    settings =
        given
            .withDefaults(ConfigFactory.parseResources(getClass(), SETTINGS))
            .with("verify.student", false);
    mostLoss = settings.number("distil.max-loss", 0, 1);
    this.out = storage.resolve(out);
    Optional<String> teacher = settings.optionalText("verify.model");
    if (teacher.isPresent()) {
      Output.requireApart(this.out, storage.resolve(teacher.get()));
    }
    Path student = new Path(this.out, Student.FOLDER);
    boolean overwrite = settings.flag("overwrite");
    // The second holds where 'train' has written there since.
    if (!ModelFolder.isClaimed(storage, student) || ModelFolder.isClaimed(storage, this.out)) {
      ModelFolder.requireFree(storage, this.out, "distil", overwrite);
    }
    folder = ModelFolder.claim(storage, student, overwrite);
  }

  /** With no wiki, the claims bring their own evidence. Dev claims have labels. */
  public Result run(String claimsFile, @Nullable String devFile, @Nullable WikiFolder wiki)
      throws IOException {
    RowFile file = ClaimsFile.at(storage, claimsFile, settings);
    Requirement needs = wiki == null ? VerifyStage::requireEvidence : Requirement.NONE;
    try (StagedClaims claims =
        StagedClaims.stage(file, folder.scratch(), needs, settings.flag("claims.strict"))) {
      RetrieveStage search =
          wiki == null
              ? null
              : new Retrieval(storage, settings)
                  .stage(wiki, wiki.requireIndexed(), claims.folder());
      Language language =
          search == null ? Labelling.language(settings, file, claims.sample()) : search.language();
      return run(claims, devFile == null ? List.of() : dev(devFile, needs), search, language);
    } finally {
      storage.delete(folder.scratch());
    }
  }

  private List<Claim> dev(String name, Requirement needs) throws IOException {
    RowFile file = ClaimsFile.at(storage, name, settings);
    Requirement labelled =
        claim -> {
          needs.check(claim);
          TrainingRows.LABELLED.check(claim);
        };
    try (StagedClaims dev =
        StagedClaims.stage(file, folder.scratch(), labelled, /* strict= */ true)) {
      if (dev.claims() > MOST_DEV_CLAIMS) {
        throw file.fault("--dev takes %,d claims at most".formatted(MOST_DEV_CLAIMS));
      }
      return new ArrayList<>(dev.rdd().flatMap(List::iterator).collect());
    }
  }

  private Result run(
      StagedClaims claims, List<Claim> dev, @Nullable RetrieveStage search, Language language)
      throws IOException {
    Verifier verifier = new Verifier(storage, settings, language);
    Checkpoint teacher = verifier.checkpoint();
    int layers = layers(teacher);
    VerifyStage asked = verifier.stage(claims.folder());
    var base = Files.createTempDirectory(Sparks.localFolder(), "student");
    teacher.writeFirstLayers(layers, base);
    // The teacher may be asked in int8, in which nothing trains.
    boolean int8 = Compute.from(settings).int8() == Compute.Int8.ALWAYS;
    Trainer trainer =
        new Trainer(storage, int8 ? settings.with("precision", "auto") : settings, base.toString());

    int batchSize = settings.integer("train.batch-size", 1, 4096);
    List<ClaimStage> stages = search == null ? List.of(asked) : List.of(search, asked);
    Path work =
        folder.work(
            Fingerprint.of(
                Lessons.VERSION,
                ChunkJob.fingerprint(claims, stages),
                dev,
                trainer.fingerprint(),
                batchSize));
    Lessons lessons = Lessons.of(claims.claims(), dev);
    JavaRDD<List<Claim>> named = Sparks.context().parallelize(dev).glom();
    TrainingRows rows =
        lessons.prepare(
            storage,
            withEvidence(claims.rdd().union(named), search),
            asked,
            batchSize,
            new Path(work, "rows"));
    Path student = trainer.imitate(rows, work);
    askAs(teacher, student);

    var heldOut =
        dev.isEmpty()
            ? claims.rdd().map(chunk -> chunk.stream().filter(lessons::holdsOut).toList())
            : named;
    Examination examination =
        Examination.of(
            withEvidence(heldOut, search).flatMap(List::iterator).collect(),
            new Verifier(storage, settings.with("verify.model", Storage.show(student)), language)
                .stage(new Path(claims.folder(), Student.FOLDER)),
            asked.afresh(),
            mostLoss);
    double seconds = (System.nanoTime() - start) / 1e9;
    double saved = examination.secondsSaved() / Sparks.context().defaultParallelism();
    boolean retrieved =
        search != null || claims.sample().stream().anyMatch(c -> c.origin() != null);
    Result result =
        new Result(
            Student.FORMAT,
            teacher.fingerprint(),
            examination.margin(),
            verifier.readsJointly() && retrieved,
            layers,
            claims.claims(),
            claims.rejected(),
            rows.counts().of(Fate.TRAIN),
            examination,
            seconds,
            saved > 0 ? Math.round(seconds / saved) : null);
    publish(teacher, student, claims, result);
    return result;
  }

  private int layers(Checkpoint teacher) {
    if (teacher.architecture() != Architecture.CONCAT || teacher.layers() < 2) {
      throw new InputException(
          "only an NLI model or a concat verifier, of two layers or more, can be distilled");
    }
    int asked = settings.integer("distil.layers", 0, teacher.layers() - 1);
    return asked > 0 ? asked : Math.max(1, teacher.layers() / 3);
  }

  private static JavaRDD<List<Claim>> withEvidence(
      JavaRDD<List<Claim>> chunks, @Nullable RetrieveStage search) {
    return search == null ? chunks : chunks.map(search::apply);
  }

  /** Gives the student the teacher's way of reading claims. */
  private void askAs(Checkpoint teacher, Path student) throws IOException {
    JsonNode way =
        Json.MAPPER.readTree(teacher.folder().resolve("config.json").toFile()).get(ConcatInput.KEY);
    if (way != null) {
      Path config = new Path(student, "config.json");
      storage.write(
          config,
          Storage.json(storage.readJson(config, ObjectNode.class).set(ConcatInput.KEY, way)));
    }
  }

  /** The record goes in last: until then, the folder is a verifier with no student. */
  private void publish(Checkpoint teacher, Path student, StagedClaims claims, Result result)
      throws IOException {
    Path record = new Path(folder.root(), Student.RECORD);
    Path rejected = new Path(folder.root(), "rejected.jsonl");
    storage.delete(record);
    storage.delete(rejected);
    new ModelFolder(storage, out).giveUp();
    // Python transformers also reads the tokeniser's settings.
    var forPython =
        Stream.of(teacher.folder().resolve("tokenizer_config.json")).filter(Files::exists);
    List<Path> own =
        Stream.concat(teacher.files().stream(), forPython)
            .map(file -> new Path(file.toUri()))
            .toList();
    ModelFolder.replace(storage, own, out);
    ModelFolder.replace(
        storage, storage.list(student).stream().map(FileStatus::getPath).toList(), folder.root());
    if (claims.rejected() > 0) {
      storage.write(rejected, to -> storage.concatenate(List.of(claims.rejectedRows()), to));
    }
    storage.write(record, Storage.json(result));
    folder.forgetWork();
  }
}
