package dev.factmill.train;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.model.Architecture;
import dev.factmill.model.PairClassifier;
import java.io.Serializable;

/**
 * All that the weights depend on besides the rows, the base model and the engine. {@code
 * conf/defaults.conf} explains each.
 */
public record FitOptions(
    Architecture architecture,
    HeadChoice head,
    Order order,
    boolean titles,
    int sentences,
    int maxTokens,
    int epochs,
    int maxSteps,
    double learningRate,
    double warmUp,
    double weightDecay,
    double maxGradientNorm,
    double dropout,
    double labelSmoothing,
    boolean classWeights,
    boolean freezeWordEmbeddings,
    double blend,
    int evaluateEvery,
    Best best,
    int patience,
    int seed)
    implements Serializable {

  /** KGAT holds a few numbers for every kernel and every two tokens of a claim's nodes. */
  private static final int MAX_KGAT_TOKENS = 4096;

  /** Of a graph verifier, which has an edge for every two of them. */
  private static final int MAX_NODES = 64;

  private enum TaskSetting {
    VERDICT,
    MULTIPLE_CHOICE
  }

  private enum VerifierSetting {
    CONCAT,
    KGAT,
    XH
  }

  public FitOptions {
    if (architecture.isGraph() && sentences > MAX_NODES) {
      throw new InputException(
          "for %s, retrieve.l must be %d at most, not %d"
              .formatted(architecture.text(), MAX_NODES, sentences));
    }
    if (architecture == Architecture.KGAT && sentences * maxTokens > MAX_KGAT_TOKENS) {
      throw new InputException(
          "for kgat, retrieve.l times train.max-tokens must be %d at most, not %d × %d"
              .formatted(MAX_KGAT_TOKENS, sentences, maxTokens));
    }
  }

  /** Whether the base model's classifier head is used. */
  public enum HeadChoice {
    AUTO,
    KEEP,
    NEW
  }

  /** Which text the model reads first. */
  public enum Order {
    AUTO,
    CLAIM_FIRST,
    EVIDENCE_FIRST
  }

  /** What makes one evaluation better than another. */
  public enum Best {
    ACCURACY,
    MACRO_F1,
    LOSS,
    LAST;

    double score(DevScore dev) {
      return switch (this) {
        case ACCURACY -> dev.accuracy();
        case MACRO_F1 -> dev.macroF1();
        case LOSS -> -dev.loss();
        case LAST -> dev.step();
      };
    }
  }

  public static FitOptions from(Settings settings) {
    VerifierSetting verifier = settings.choice("train.verifier", VerifierSetting.class);
    return new FitOptions(
        settings.choice("train.task", TaskSetting.class) == TaskSetting.MULTIPLE_CHOICE
            ? Architecture.CHOICE
            : Architecture.valueOf(verifier.name()),
        settings.choice("train.head", HeadChoice.class),
        settings.choice("train.order", Order.class),
        settings.flag("train.titles"),
        settings.integer("retrieve.l", 1, 1000),
        settings.integer("train.max-tokens", PairClassifier.Options.MIN_TOKENS, 8192),
        settings.integer("train.epochs", 1, 10_000),
        settings.integer("train.max-steps", 0, Integer.MAX_VALUE),
        settings.number("train.learning-rate", 0, 1),
        settings.number("train.warm-up", 0, Integer.MAX_VALUE),
        settings.number("train.weight-decay", 0, 1),
        settings.number("train.max-gradient-norm", 0, 1e6),
        settings.number("train.dropout", 0, 0.9),
        settings.number("train.label-smoothing", 0, 0.9),
        settings.flag("train.class-weights"),
        settings.flag("train.freeze-word-embeddings"),
        settings.number("train.blend", 0, 1),
        settings.integer("train.evaluate-every", 0, Integer.MAX_VALUE),
        settings.choice("train.best", Best.class),
        settings.integer("train.patience", 0, Integer.MAX_VALUE),
        settings.integer("train.seed", 0, Integer.MAX_VALUE));
  }
}
