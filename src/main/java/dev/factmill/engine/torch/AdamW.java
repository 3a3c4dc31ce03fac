package dev.factmill.engine.torch;

import dev.factmill.engine.Device;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.Tensor;

/**
 * The optimiser of every engine (Loshchilov and Hutter, 2019), with PyTorch's default betas and
 * epsilon. It owns the fp32 master weights and their gradients.
 */
@SuppressWarnings("try") // A PointerScope works by being open.
public final class AdamW implements Parameters, AutoCloseable {
  private static final double BETA1 = 0.9;
  private static final double BETA2 = 0.999;
  private static final double EPSILON = 1e-8;

  /** What PyTorch's clip_grad_norm_ adds to the norm. */
  private static final double CLIP_EPSILON = 1e-6;

  /**
   * How the weights are updated, and where.
   *
   * @param weightDecay for matrices and tables; biases and layer norms have none
   * @param maxGradientNorm a longer gradient is scaled down to it
   * @param threads the cores that a step uses
   */
  public record Options(double weightDecay, double maxGradientNorm, Device device, int threads) {}

  private final Options options;
  private final Map<Weight, Values> frozen = new HashMap<>();
  private final FlatWeights values;
  private final FlatWeights gradients;
  private final FlatWeights firstMoments;
  private final FlatWeights secondMoments;

  /** The numbers that decay, which come first in the buffers. */
  private final long decayed;

  public AdamW(List<Weight> weights, Set<Weight> toFreeze, WeightSource start, Options options) {
    Libtorch.load();
    Libtorch.limitThreads(options.threads());
    this.options = options;
    toFreeze.forEach(weight -> frozen.put(weight, start.read(weight)));
    List<Weight> trained =
        weights.stream()
            .filter(weight -> !toFreeze.contains(weight))
            .sorted(Comparator.comparing(weight -> !decays(weight)))
            .toList();
    decayed = trained.stream().filter(AdamW::decays).mapToLong(Weight::size).sum();
    values = new FlatWeights(trained, options.device());
    gradients = new FlatWeights(trained, options.device());
    firstMoments = new FlatWeights(trained, options.device());
    secondMoments = new FlatWeights(trained, options.device());
    values.load(start);
  }

  private static boolean decays(Weight weight) {
    return weight.shape().size() > 1;
  }

  @Override
  public boolean trains(Weight weight) {
    return values.has(weight);
  }

  @Override
  public FloatPointer values(Weight weight) {
    return values.pointer(weight);
  }

  @Override
  public FloatPointer gradient(Weight weight) {
    return gradients.pointer(weight);
  }

  @Override
  public Values read(Weight weight) {
    Values stored = frozen.get(weight);
    return stored == null ? values.read(weight) : stored;
  }

  /** What has been accumulated since the last step. */
  public FlatWeights gradients() {
    return gradients;
  }

  /** All that lasts from one step to the next, under PyTorch's names. */
  public Map<String, FlatWeights> state() {
    return new TreeMap<>(
        Map.of("param", values, "exp_avg", firstMoments, "exp_avg_sq", secondMoments));
  }

  /**
   * Clips the gradients, updates the weights and sets the gradients to zero.
   *
   * @param number of this step, from 1
   * @return the gradients' norm before clipping. If it is not finite, no weight has changed.
   */
  public double step(long number, double learningRate) {
    Libtorch.limitThreads(options.threads());
    double norm = gradients.norm();
    if (Double.isFinite(norm)) {
      double excess = (norm + CLIP_EPSILON) / options.maxGradientNorm();
      long size = values.tensor().numel();
      update(0, decayed, options.weightDecay(), number, learningRate, excess);
      update(decayed, size - decayed, 0, number, learningRate, excess);
    }
    gradients.tensor().zero_();
    return norm;
  }

  /** Moves the trained weights this share of the way to the source's. */
  public void moveTowards(WeightSource source, double share) {
    values.moveTowards(source, share);
  }

  /** One pass over memory, in which the gradients are also divided by any excess of their norm. */
  private void update(long from, long size, double decay, long number, double rate, double excess) {
    try (PointerScope scope = new PointerScope()) {
      Operator fused = new Operator("aten::_fused_adamw_");
      fused.call(
          fused.list(0, values.tensor().narrow(0, from, size)),
          fused.list(1, gradients.tensor().narrow(0, from, size)),
          fused.list(2, firstMoments.tensor().narrow(0, from, size)),
          fused.list(3, secondMoments.tensor().narrow(0, from, size)),
          fused.list(4), // AMSGrad's maxima
          fused.list(5, scalar((float) number)),
          new IValue(rate),
          new IValue(BETA1),
          new IValue(BETA2),
          new IValue(decay),
          new IValue(EPSILON),
          new IValue(false), // amsgrad
          new IValue(false), // maximize
          excess > 1 ? new IValue(scalar((float) excess)) : new IValue(), // grad_scale
          new IValue()); // found_inf
    }
  }

  private Tensor scalar(float number) {
    return Libtorch.move(Tensor.create(new float[] {number}), options.device());
  }

  @Override
  public void close() {
    gradients.close();
    state().values().forEach(FlatWeights::close);
  }
}
