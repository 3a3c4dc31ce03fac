package dev.factmill.model;

import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * One worker's copy of a classifier in training. A step is any number of calls of {@link
 * #accumulate}, then one of {@link #step} by every worker. For one thread at a time.
 */
public final class PairTrainer implements AutoCloseable {
  /**
   * How a model learns.
   *
   * @param run {@code batchTokens} is the size of a micro-batch, which changes only speed and memory
   * @param seed of a fresh head and of dropout
   * @param dropout the rate for hidden states; BERT's is 0.1
   * @param maxGradientNorm longer gradients are scaled down to it; infinity for no clipping
   */
  public record Options(
      PairClassifier.Options run,
      long seed,
      double dropout,
      double labelSmoothing,
      double weightDecay,
      double maxGradientNorm,
      boolean freezeWordEmbeddings)
      implements Serializable {}

  /** Over all workers: the weighted mean loss, and the gradient's norm before clipping. */
  public record Step(double loss, double gradientNorm) {}

  private PairTrainer() {}

  /** Every worker must give the same base, head and seed. The caller closes {@code workers}. */
  public static PairTrainer open(BaseModel base, Head head, Options options, Workers workers) {
    throw new UnsupportedOperationException();
  }

  /**
   * Adds the gradients of this worker's pairs, of which there may be none.
   *
   * @param globalWeight the sum of the weights of the step's pairs on all workers
   */
  public void accumulate(List<LabelledPair> pairs, double globalWeight) {
    throw new UnsupportedOperationException();
  }

  /** Sums the gradients over the workers, clips them, and takes an AdamW step. */
  public Step step(double learningRate) {
    throw new UnsupportedOperationException();
  }

  /** The steps taken, those of a restored state included. */
  public long steps() {
    throw new UnsupportedOperationException();
  }

  /** As {@link PairClassifier#logits}, with the present weights and no dropout. */
  public List<float[]> logits(List<TextPair> pairs) {
    throw new UnsupportedOperationException();
  }

  /** Writes a {@link Checkpoint} that Python transformers also loads, and returns its files. */
  public List<Path> save(Path folder) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** Between steps, writes the trained weights, the optimiser's moments and the count of steps. */
  public void saveState(Path file) throws IOException {
    throw new UnsupportedOperationException();
  }

  /** Goes on from {@link #saveState} of a trainer with the same base, head and options. */
  public void restoreState(Path file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
