package dev.factmill.verify;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.PerExecutor;
import dev.factmill.claims.Answers;
import dev.factmill.engine.Ranges;
import dev.factmill.model.Checkpoint;
import dev.factmill.model.Input;
import dev.factmill.model.PairClassifier;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * One model at one precision. A claim goes through tiers from the cheapest, until one is sure.
 *
 * @param ranges null unless it runs in int8
 * @param margin it is sure of a verdict that no change of a logit by this much would overturn
 */
record Tier(SharedModel model, boolean isStudent, @Nullable Ranges ranges, double margin)
    implements Serializable {
  /** Of how the engines compute logits. */
  private static final int VERSION = 2;

  /** Apart, or a student and its teacher would close each other in turn. */
  private static final PerExecutor<PairClassifier> TEACHERS = new PerExecutor<>();

  private static final PerExecutor<PairClassifier> STUDENTS = new PerExecutor<>();

  /** The model in floating point, whose word is the last. */
  static Tier exact(SharedModel model, boolean isStudent) {
    return new Tier(model, isStudent, null, 0);
  }

  /** The same in int8, if that is wanted and can be had. */
  Optional<Tier> inInt8(Checkpoint checkpoint, boolean evidenceFirst) {
    return Int8Scales.of(checkpoint, this, evidenceFirst)
        .map(scales -> new Tier(model, isStudent, scales.ranges(), scales.margin()));
  }

  Tier withMargin(double other) {
    return new Tier(model, isStudent, ranges, other);
  }

  String precision() {
    return ranges == null ? model.options().precision().name().toLowerCase(Locale.ROOT) : "int8";
  }

  String fingerprint() {
    return Fingerprint.of(key(""), margin);
  }

  /** Of all that the logits depend on. The rules that read them may change without changing it. */
  String key(Object pair) {
    var floats = model.options().precision();
    Object precision = ranges == null ? floats : List.of(floats, Int8Scales.VERSION);
    return Fingerprint.of(VERSION, model.checksum(), precision, model.options().maxTokens(), pair)
        .substring(0, Answers.KEY_LENGTH);
  }

  /** In a task. */
  List<float[]> logits(List<Input> pairs) throws IOException {
    Ranges int8 = ranges;
    return use(one -> int8 == null ? one.logits(pairs) : one.logits(pairs, int8));
  }

  /** In a task, with the model that its executor holds. */
  <T> T use(IOFunction<PairClassifier, T> work) throws IOException {
    return model.use(isStudent ? STUDENTS : TEACHERS, work);
  }
}
