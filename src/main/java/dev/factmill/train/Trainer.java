package dev.factmill.train;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.claims.Label;
import dev.factmill.engine.Device;
import dev.factmill.model.Architecture;
import dev.factmill.model.BaseModel;
import dev.factmill.model.Head;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import dev.factmill.text.Language;
import dev.factmill.train.Calibrator.Answered;
import dev.factmill.train.FitOptions.HeadChoice;
import dev.factmill.verify.Calibration;
import dev.factmill.verify.Compute;
import dev.factmill.verify.ConcatInput;
import dev.factmill.verify.ExecutorMemory;
import dev.factmill.verify.HiddenNames;
import dev.factmill.verify.LabelHead;
import dev.factmill.verify.Verifier;
import dev.factmill.verify.VerifyStage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** Fine-tunes one base model. The driver fetches and checks it before any long work. */
public final class Trainer {
  private static final int VERSION = 1;

  /**
   * An ended run.
   *
   * @param model the folder of the best evaluation's checkpoint, among the run's working files
   * @param plannedSteps more than the history has if the run stopped early
   */
  public record Result(
      Path model,
      DevScore best,
      History history,
      long plannedSteps,
      boolean newHead,
      Calibrator.@Nullable Fit calibrated) {}

  private final Storage storage;
  private final Settings settings;
  private final FitOptions fit;
  private final RunOptions run;
  private final Compute compute;
  private final BaseModel base;
  private final String baseChecksum;
  private final Head head;
  private final ConcatInput input;

  public Trainer(Storage storage, Settings settings, String baseName) {
    this.storage = storage;
    this.settings = settings;
    fit = FitOptions.from(settings);
    run = RunOptions.from(settings);
    base = LocalCopies.openModel(storage, baseName, BaseModel::locate);
    baseChecksum = base.fingerprint();
    head = head(baseName);
    input =
        new ConcatInput(
            fit.architecture().isGraph() ? fit.architecture() : null,
            fit.titles(),
            evidenceFirst(),
            fit.sentences(),
            fit.maxTokens(),
            null);
    compute = Compute.from(settings);
    long rowTokens = (long) fit.maxTokens() * (fit.architecture().isGraph() ? fit.sentences() : 1);
    ExecutorMemory.requireRoomToTrain(
        base.trainingBytes(fit.freezeWordEmbeddings()),
        Device.CPU.equals(compute.device())
            ? base.activationBytes(
                run.batchTokens(), compute.threads(), rowTokens, compute.precision())
            : 0,
        Sparks.conf());
    if (compute.int8() == Compute.Int8.ALWAYS) {
      throw new InputException("int8 is for verifying, not for training; use --precision auto");
    }
  }

  /** Changes whenever the weights from the same rows would, by more than rounding. */
  public String fingerprint() {
    return Fingerprint.of(VERSION, baseChecksum, fit, compute.engine(), compute.precision());
  }

  public Compute compute() {
    return compute;
  }

  /** Trains, or goes on from what an earlier run with these rows left in the work folder. */
  public Result fit(TrainingRows rows, Path work) throws IOException {
    Plan plan = plan(rows, head, false, work);
    Saves.Manifest ended = BarrierJob.run(plan);

    Path model = plan.saves().place(Objects.requireNonNull(ended.best()));
    if (fit.architecture() != Architecture.CHOICE) {
      saveInput(model, null);
    }
    Calibrator.Fit calibrated = null;
    if (rows.counts().of(Fate.HELD_OUT) > 0) {
      calibrated = calibrate(model, rows, work).orElse(null);
      saveInput(model, calibrated == null ? null : calibrated.calibration());
    }
    DevScore best = ended.history().best(fit.best()).orElseThrow();
    return new Result(
        model, best, ended.history(), plan.schedule().steps(), head.fresh(), calibrated);
  }

  /**
   * As {@link #fit} on {@link Lessons}, with the base model's own head. Returns the model's folder.
   */
  public Path imitate(TrainingRows lessons, Path work) throws IOException {
    Plan plan = plan(lessons, Head.kept(base.labels()), true, work);
    return plan.saves().place(Objects.requireNonNull(BarrierJob.run(plan).best()));
  }

  private Plan plan(TrainingRows rows, Head start, boolean imitates, Path work) throws IOException {
    List<Path> baseFiles = LocalCopies.share(storage, base.files(), new Path(work, "base"));
    return new Plan(
        rows,
        baseFiles,
        baseChecksum,
        start,
        imitates,
        input,
        fit,
        run,
        compute,
        new Saves(storage, work));
  }

  private void saveInput(Path model, @Nullable Calibration calibration) throws IOException {
    Path config = new Path(model, "config.json");
    ObjectNode fields = storage.readJson(config, ObjectNode.class);
    fields.set(ConcatInput.KEY, Json.MAPPER.valueToTree(input.with(calibration)));
    if (Rewriting.hidesAllNames(settings)) {
      HiddenNames.rememberIn(fields);
    }
    storage.write(config, Storage.json(fields));
  }

  /** Asks the saved model about the held-out rows just as {@code verify} will ask it. */
  private Optional<Calibrator.Fit> calibrate(Path model, TrainingRows rows, Path work)
      throws IOException {
    List<Path> files = storage.list(model).stream().map(FileStatus::getPath).toList();
    var local = LocalCopies.of(storage, files, Fingerprint.of(model.toString()));
    Verifier verifier =
        new Verifier(
            storage,
            settings.with("verify.model", local).with("precision", compute.precision()),
            Language.UNDETERMINED);
    Broadcast<VerifyStage> stage = Sparks.context().broadcast(verifier.stage(work));
    RowCounts counts = rows.counts();
    boolean evenedOut = fit.classWeights() || settings.flag("train.oversample");
    JavaRDD<Answered> answered =
        rows.heldOut()
            .rdd()
            .filter(row -> !row.sentences().isEmpty())
            .map(
                row ->
                    new Answered(
                        row.key(),
                        row.label(),
                        evenedOut ? counts.classWeight(row.label()) : 1,
                        stage.value().answers(row.claim(), row.sentences())))
            .persist(StorageLevel.MEMORY_AND_DISK());
    try {
      return Calibrator.fit(answered);
    } finally {
      answered.unpersist(false);
    }
  }

  /** A kept head's logits stay in their order, under FEVER's names. */
  private Head head(String baseName) {
    if (fit.architecture() == Architecture.CHOICE) {
      return Head.choice();
    }
    List<String> own =
        base.labels().stream()
            .map(Label::parse)
            .flatMap(Optional::stream)
            .map(Label::text)
            .distinct()
            .toList();
    boolean fits =
        base.architecture() == fit.architecture()
            && own.size() == Label.values().length
            && own.size() == base.labels().size();
    if (fit.head() == HeadChoice.KEEP && !fits) {
      throw new InputException(
          "train.head is keep, but model \"%s\" has no head for the three verdicts by %s (its labels: %s)"
              .formatted(baseName, fit.architecture().text(), base.labels()));
    }
    boolean fresh = !fits || fit.head() == HeadChoice.NEW;
    List<String> all = Stream.of(Label.values()).map(Label::text).toList();
    return new Head(fresh ? all : own, fresh, fit.architecture());
  }

  private boolean evidenceFirst() {
    return switch (fit.order()) {
      case CLAIM_FIRST -> false;
      case EVIDENCE_FIRST -> true;
      case AUTO ->
          ConcatInput.savedIn(Objects.requireNonNull(base.files().get(0).getParent()))
              .map(ConcatInput::evidenceFirst)
              .orElse(LabelHead.namesNli(base.labels()));
    };
  }
}
