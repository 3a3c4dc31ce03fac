package dev.factmill.verify;

import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.model.Checkpoint;
import dev.factmill.model.PairClassifier;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A model that the driver has fetched and checked, before any long work. */
public final class Verifier {
  private final String name;
  private final Storage storage;
  private final Language language;
  private final Checkpoint checkpoint;
  private final @Nullable Student student;
  private final LabelHead head;
  private final ConcatInput input;
  private final @Nullable HiddenNames names;
  private final NliManner nli;
  private final Compute compute;
  private final PairClassifier.Options options;

  /** The model that the settings name, or else the default one for the language. */
  public Verifier(Storage storage, Settings settings, Language language) {
    this.storage = storage;
    this.language = language;
    compute = Compute.from(settings);
    name =
        settings
            .optionalText("verify.model")
            .orElseGet(() -> DefaultModels.forLanguage(language, settings));
    checkpoint = LocalCopies.openModel(storage, name, Checkpoint::locate);
    head = LabelHead.of(name, checkpoint.labels());
    input = ConcatInput.toAsk(checkpoint);
    names = HiddenNames.from(settings, checkpoint.folder(), language);
    options =
        compute.options(
            Math.min(
                input.maxTokens(),
                settings.integer("verify.max-tokens", PairClassifier.Options.MIN_TOKENS, 8192)),
            settings.integer("verify.batch-tokens", 1, 1 << 16));
    student =
        settings.flag("verify.student") ? Student.of(storage, name, checkpoint).orElse(null) : null;
    nli = NliManner.from(settings, checkpoint, head.isNli() ? student : null);
    long studentBytes = student == null ? 0 : student.checkpoint().weightBytes();
    ExecutorMemory.requireRoomFor(checkpoint.weightBytes() + studentBytes, Sparks.conf());
  }

  /**
   * The stage that runs this model.
   *
   * @param scratch a folder that executors can read; on a cluster they get the model from there
   */
  public VerifyStage stage(Path scratch) throws IOException {
    List<Tier> teacher = tiers(checkpoint, false, new Path(scratch, "model"));
    List<Tier> tiers = new ArrayList<>();
    if (student != null) {
      Tier first = tiers(student.checkpoint(), true, new Path(scratch, Student.FOLDER)).get(0);
      tiers.add(first.withMargin(Math.max(first.margin(), student.margin())));
    }
    tiers.addAll(teacher);
    return new VerifyStage(new VerifyStage.Model(name, head, input, nli), tiers, language, names);
  }

  /** The teacher, without any student. */
  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Whether it is an NLI model that reads retrieved sentences as one premise. */
  public boolean readsJointly() {
    return head.isNli() && nli.joint();
  }

  /** In int8 if that is to be used, and then in floating point. */
  private List<Tier> tiers(Checkpoint model, boolean isStudent, Path folder) throws IOException {
    Tier exact = Tier.exact(SharedModel.of(model, storage, folder, compute, options), isStudent);
    return exact
        .inInt8(model, head.isNli() || input.evidenceFirst())
        .map(int8 -> List.of(int8, exact))
        .orElse(List.of(exact));
  }
}
