package dev.factmill.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A model as a list of blocks, each reading earlier ones; the last gives the result. Writing one
 * loads nothing, so it also tells which weights a checkpoint must have.
 */
public final class Graph {
  private final List<Block> blocks = new ArrayList<>();
  private final Set<Weight> weights = new LinkedHashSet<>();
  private int resultWidth;

  /** Declares the embedding table {@code name}, indexed by the ids of a named input. */
  public Block.Lookup lookup(String input, String name, int rows, int width) {
    return new Block.Lookup(input, weight(name + ".weight", rows, width));
  }

  /** Declares the layer normalisation {@code name}. */
  public Block.Norm norm(String name, int width, double epsilon) {
    return new Block.Norm(weight(name + ".weight", width), weight(name + ".bias", width), epsilon);
  }

  /** The normalised sum of the lookups: [batch, tokens, width]. */
  public Value embed(List<Block.Lookup> lookups, Block.Norm norm) {
    int width = Math.toIntExact(norm.scale().shape().get(0));
    return add(new Block.Embed(lookups, norm), width, true, false);
  }

  /** The table {@code name}, normalised, from which {@link Distances} are made: [rows, width]. */
  public Value table(String name, int rows, int width, Block.Norm norm) {
    return add(new Block.Table(weight(name + ".weight", rows, width), norm), width, false, false);
  }

  /** activation(x Wᵀ + b), with the weights {@code name}, which layers may share: [..., width]. */
  public Value linear(Value x, String name, int width, Activation activation) {
    Weight matrix = weight(name + ".weight", width, x.width());
    Weight bias = weight(name + ".bias", width);
    return add(new Block.Linear(x, matrix, bias, activation), width, x.perToken(), x.fp32());
  }

  /**
   * softmax(Q Kᵀ / √d) V for each head, within each sequence (Vaswani et al., 2017). The result has
   * the shape of the query, which is one for each token or one for each sequence.
   */
  public Value attention(
      Value query, Value key, Value value, int heads, @Nullable Distances distances) {
    Block block = new Block.Attention(query, key, value, heads, distances);
    return add(block, query.width(), query.perToken(), query.fp32());
  }

  /** norm(x + residual). */
  public Value addNorm(Value x, Value residual, Block.Norm norm) {
    return add(new Block.AddNorm(x, residual, norm), x.width(), x.perToken(), x.fp32());
  }

  /** [batch, tokens, width] to [batch, width]. */
  public Value firstToken(Value x) {
    return add(new Block.FirstToken(x), x.width(), false, x.fp32());
  }

  /** x times its {@link DropoutMasks mask} (Srivastava et al., 2014). A rate of 0 adds no block. */
  public Value dropout(Value x, double rate) {
    return rate == 0
        ? x
        : add(new Block.Dropout(x, rate, blocks.size()), x.width(), x.perToken(), x.fp32());
  }

  /** The same numbers; whatever is computed from them is computed in fp32. */
  public Value toFp32(Value x) {
    return add(new Block.ToFp32(x), x.width(), x.perToken(), true);
  }

  /**
   * Whether the sequences of a batch bear on each other. Such a batch is one question, which an
   * engine must not cut up, and its result need not have a row for each sequence.
   */
  public boolean isJoint() {
    return blocks.stream().anyMatch(Block.Computed.class::isInstance);
  }

  public int resultWidth() {
    return resultWidth;
  }

  /** In order of {@link Value#id()}. */
  public List<Block> blocks() {
    return List.copyOf(blocks);
  }

  public List<Weight> weights() {
    return List.copyOf(weights);
  }

  Weight weight(String name, long... shape) {
    Weight weight = new Weight(name, Arrays.stream(shape).boxed().toList());
    weights.add(weight);
    return weight;
  }

  Value add(Block block, int width, boolean perToken, boolean fp32) {
    blocks.add(block);
    resultWidth = width;
    return new Value(blocks.size() - 1, width, perToken, fp32);
  }
}
