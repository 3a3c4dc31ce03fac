package dev.factmill.model;

import dev.factmill.base.InputException;
import dev.factmill.engine.Backprop;
import dev.factmill.engine.DropoutMasks;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Example;
import dev.factmill.engine.Graph;
import dev.factmill.engine.JavaCpp;
import dev.factmill.engine.Program;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import dev.factmill.engine.torch.AdamW;
import dev.factmill.engine.torch.FlatWeights;
import dev.factmill.engine.torch.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * One worker's copy of a classifier in training. A step is any number of calls of {@link
 * #accumulate}, then one of {@link #step} by every worker. For one thread at a time.
 */
public final class PairTrainer implements AutoCloseable {
  /**
   * How a model learns.
   *
   * @param run {@code batchTokens} is the size of a micro-batch, which changes only speed and
   *     memory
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
      implements Serializable {
    public Options {
      require(dropout >= 0 && dropout < 1, "dropout must be from 0 to under 1", dropout);
      require(
          labelSmoothing >= 0 && labelSmoothing < 1,
          "labelSmoothing must be from 0 to under 1",
          labelSmoothing);
      require(weightDecay >= 0, "weightDecay must be 0 or more", weightDecay);
      require(maxGradientNorm > 0, "maxGradientNorm must be over 0", maxGradientNorm);
    }
  }

  /** Over all workers: the weighted mean loss, and the gradient's norm before clipping. */
  public record Step(double loss, double gradientNorm) {}

  private static final String STEPS = "steps";

  private final ModelFiles base;
  private final WeightSource start;
  private final BertConfig config;
  private final Options options;
  private final Workers workers;
  private final Engine engine;
  private final PairTokenizer tokenizer;
  private final Questions questions;
  private final AdamW optimiser;
  private final Backprop backprop;

  /** For {@link #logits}; it lasts until the weights change. */
  private @Nullable Program inference;

  private long steps;
  private double loss;
  private boolean closed;

  PairTrainer(BaseModel model, Head head, Options options, Workers workers, Engine engine) {
    this.base = model.folder();
    this.config = base.config().withHead(head);
    this.options = options;
    this.workers = workers;
    this.engine = engine;
    start = model.start(head, options.seed());
    Graph graph = Bert.classifier(config, options.dropout());
    Set<Weight> frozen =
        graph.weights().stream()
            .filter(weight -> options.freezeWordEmbeddings() && Bert.isWordTable(weight))
            .collect(Collectors.toSet());
    tokenizer =
        new PairTokenizer(
            base.path().resolve(Checkpoint.TOKENIZER),
            config,
            Math.min(options.run().maxTokens(), config.maxTokens()));
    var batches = Batches.sharing(options.run().batchTokens(), engine.lanes());
    questions = new Questions(tokenizer, config.architecture(), batches);
    optimiser =
        new AdamW(
            graph.weights(),
            frozen,
            start,
            new AdamW.Options(
                options.weightDecay(),
                options.maxGradientNorm(),
                engine.parameterDevice(),
                options.run().threads()));
    backprop = engine.differentiate(graph, optimiser);
  }

  /** Every worker must give the same base, head and seed. The caller closes {@code workers}. */
  public static PairTrainer open(BaseModel base, Head head, Options options, Workers workers) {
    return new PairTrainer(base, head, options, workers, options.run().createEngine());
  }

  /**
   * Adds the gradients of this worker's pairs, of which there may be none.
   *
   * @param globalWeight the sum of the weights of the step's pairs on all workers
   */
  public void accumulate(List<LabelledPair> pairs, double globalWeight) {
    requireOpen();
    List<List<Example>> batches = pairs.stream().map(pair -> examples(pair, globalWeight)).toList();
    if (questions.isJoint()) {
      // A lane cannot overtake the one before it, so the shorter go first.
      batches = batches.stream().sorted(Comparator.comparingInt(PairTrainer::tokens)).toList();
    } else {
      List<Example> all = batches.stream().flatMap(List::stream).toList();
      batches = questions.batches().of(all, example -> example.sequence().length());
    }
    int atOnce = questions.batches().atOnce(batches.stream().map(PairTrainer::tokens).toList());
    loss += backprop.accumulateAll(batches, atOnce);
  }

  /** Sums the gradients over the workers, clips them, and takes an AdamW step. */
  public Step step(double learningRate) {
    requireOpen();
    require(learningRate >= 0, "learningRate must be 0 or more", learningRate);
    workers.sum(optimiser.gradients());
    double totalLoss = workers.sum(loss)[0];
    double norm = optimiser.step(steps + 1, learningRate);
    weightsChanged();
    if (!Double.isFinite(totalLoss + norm)) {
      throw new InputException(
          "training diverged: in step %s the loss is %s and the gradient's norm %s; lower train.learning-rate"
              .formatted(steps + 1, totalLoss, norm));
    }
    steps++;
    return new Step(totalLoss, norm);
  }

  /** Averages the weights with those that they started from (Wortsman et al., 2022). */
  public void blendWithBase(double baseShare) {
    requireOpen();
    optimiser.moveTowards(start, baseShare);
    weightsChanged();
  }

  /** The steps taken, those of a restored state included. */
  public long steps() {
    return steps;
  }

  /** As {@link PairClassifier#logits}, with the present weights and no dropout. */
  public List<float[]> logits(List<? extends Input> pairs) {
    requireOpen();
    if (inference == null) {
      inference = engine.compile(Bert.classifier(config), optimiser);
    }
    return questions.ask(inference, pairs);
  }

  /** Writes a {@link Checkpoint}, and returns its files. */
  public List<Path> save(Path folder) throws IOException {
    requireOpen();
    return CheckpointWriter.write(folder, base, config, optimiser);
  }

  /** Between steps, writes the trained weights, the optimiser's moments and the count of steps. */
  public void saveState(Path file) throws IOException {
    requireOpen();
    Map<Weight, Supplier<WeightSource.Values>> tensors = new LinkedHashMap<>();
    optimiser
        .state()
        .forEach(
            (part, flat) ->
                flat.weights().forEach(w -> tensors.put(inState(part, w), () -> flat.read(w))));
    Safetensors.write(file, tensors, Map.of(STEPS, Long.toString(steps)));
  }

  /** Goes on from {@link #saveState} of a trainer with the same base, head and options. */
  public void restoreState(Path file) {
    requireOpen();
    Safetensors state = new Safetensors(file);
    int tensors = optimiser.state().size() * optimiser.gradients().weights().size();
    if (!state.metadata(STEPS).matches("\\d{1,18}") || state.names().size() != tensors) {
      throw new InputException(file + ": not the training state of this model with these options");
    }
    optimiser.state().forEach((part, flat) -> flat.load(w -> state.read(inState(part, w))));
    steps = Long.parseLong(state.metadata(STEPS));
    weightsChanged();
  }

  /** This worker's, since the last step. */
  FlatWeights gradients() {
    return optimiser.gradients();
  }

  /** One for each sequence. The first has the labels' target, ahead of its node's if it has one. */
  private List<Example> examples(LabelledPair pair, double globalWeight) {
    require(pair.weight() >= 0, "a pair's weight must be 0 or more", pair.weight());
    require(globalWeight > 0, "globalWeight must be over 0", globalWeight);
    double share = pair.weight() / globalWeight;
    Architecture architecture = config.architecture();
    List<Boolean> isGold = architecture == Architecture.XH ? pair.isGold() : List.of();
    long seed = DropoutMasks.mix(DropoutMasks.mix(options.seed(), steps), pair.key());
    List<Example> examples = new ArrayList<>();
    for (Sequence sequence : questions.encode(pair.pair())) {
      int node = examples.size();
      float[] target = node == 0 ? target(pair, share) : new float[0];
      if (architecture.isGraph()) {
        int labels = config.labels().size();
        target = ArrayUtils.addAll(target, Mixture.nodeTarget(labels, share, isGold, node));
      }
      examples.add(new Example(sequence, target, node == 0 ? seed : DropoutMasks.mix(seed, node)));
    }
    return examples;
  }

  /** Label smoothing (Szegedy et al., 2016) spreads a part of the target over all labels. */
  private float[] target(LabelledPair pair, double share) {
    boolean choice = config.architecture() == Architecture.CHOICE;
    float[] target = new float[choice ? Architecture.CHOICES : config.labels().size()];
    Arrays.fill(target, (float) (share * options.labelSmoothing() / target.length));
    for (int label = 0; label < target.length; label++) {
      target[label] += (float) (share * (1 - options.labelSmoothing()) * pair.share(label));
    }
    return target;
  }

  private static int tokens(List<Example> batch) {
    return batch.stream().mapToInt(example -> example.sequence().length()).sum();
  }

  private static Weight inState(String part, Weight weight) {
    return new Weight(part + "." + weight.name(), weight.shape());
  }

  private void weightsChanged() {
    loss = 0;
    backprop.refresh();
    dropInference();
  }

  private void dropInference() {
    if (inference != null) {
      inference.close();
      inference = null;
    }
  }

  /** Using freed native memory would crash the JVM. */
  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the trainer is closed");
    }
  }

  private static void require(boolean holds, String rule, double value) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ": " + value);
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      dropInference();
      backprop.close();
      optimiser.close();
      tokenizer.close();
      JavaCpp.returnFreedMemory();
    }
  }
}
