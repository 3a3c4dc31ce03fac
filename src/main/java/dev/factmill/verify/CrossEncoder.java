package dev.factmill.verify;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.PerExecutor;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.claims.Label;
import dev.factmill.claims.Probabilities;
import dev.factmill.model.Checkpoint;
import dev.factmill.model.PairClassifier;
import dev.factmill.model.TextPair;
import dev.factmill.retrieve.Candidate;
import dev.factmill.retrieve.Ranker;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Ranks sentences by a model that reads each with the claim. The relevance is the sigmoid of a
 * single logit, or else 1 − P(NOT ENOUGH INFO), as in BEVERS (DeHaven and Scott, 2023).
 *
 * @param head null if the model has a single logit
 */
public record CrossEncoder(SharedModel model, @Nullable LabelHead head, ConcatInput input)
    implements Ranker {
  /** BEVERS's, for one sentence and a claim. */
  private static final int MAX_TOKENS = 256;

  /** Apart from the verifier's, or the two would close each other in turn. */
  private static final PerExecutor<PairClassifier> MODELS = new PerExecutor<>();

  /** Fetches and checks a model. The function takes a folder that executors can read. */
  public static IOFunction<Path, Ranker> locate(String name, Storage storage, Settings settings) {
    Compute compute = Compute.from(settings);
    Checkpoint checkpoint = LocalCopies.openModel(storage, name, Checkpoint::locate);
    LabelHead head =
        checkpoint.labels().size() == 1 ? null : LabelHead.of(name, checkpoint.labels());
    if (head != null && !head.byLogit().contains(Label.NOT_ENOUGH_INFO)) {
      throw new InputException(
          "model \"%s\" has the labels %s; a ranker has one logit, or one for NOT ENOUGH INFO"
              .formatted(name, checkpoint.labels()));
    }
    boolean premiseFirst = head != null && head.isNli();
    ConcatInput input =
        ConcatInput.savedIn(checkpoint.folder())
            .orElse(new ConcatInput(null, true, premiseFirst, 1, MAX_TOKENS, null));
    var options =
        compute.options(input.maxTokens(), settings.integer("verify.batch-tokens", 1, 1 << 16));
    ExecutorMemory.requireRoomFor(checkpoint.weightBytes(), Sparks.conf());
    return scratch ->
        new CrossEncoder(
            SharedModel.of(checkpoint, storage, new Path(scratch, "ranker"), compute, options),
            head,
            input);
  }

  @Override
  public String fingerprint() {
    return Fingerprint.of(model.checksum(), model.options().precision());
  }

  @Override
  public List<Relevance> rank(String claim, List<Candidate> sentences) throws IOException {
    List<TextPair> pairs =
        sentences.stream()
            .map(sentence -> input.pair(claim, List.of(sentence.evidence())))
            .toList();
    return model.use(MODELS, loaded -> loaded.logits(pairs)).stream().map(this::relevance).toList();
  }

  private Relevance relevance(float[] logits) {
    if (head == null) {
      double logit = logits[0];
      return Relevance.ofLogOdds(logit, () -> Map.of("logit", logit));
    }
    Probabilities answer = head.probabilities(logits);
    Map<String, Double> parts = new LinkedHashMap<>();
    parts.put("supports", answer.supports());
    parts.put("refutes", answer.refutes());
    return new Relevance(answer.supports() + answer.refutes(), () -> parts);
  }
}
