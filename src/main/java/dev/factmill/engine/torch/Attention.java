package dev.factmill.engine.torch;

import static java.util.stream.Collectors.toMap;

import dev.factmill.engine.Block;
import dev.factmill.engine.Distances;
import dev.factmill.engine.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.jspecify.annotations.Nullable;

/** The two ways of computing {@link Block.Attention} on a packed batch. */
enum Attention {
  /** For CPUs, where libtorch's fused attention is several times slower in bf16, without MKL. */
  MATMULS {
    @Override
    @SuppressWarnings("try") // A PointerScope works by being open.
    Tensor result(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
      Tensor result = torch.empty_like(in.apply(block.query()));
      for (PackedBatch.Group group : batch.groups()) {
        try (PointerScope temporaries = new PointerScope()) {
          if (group.length() <= LONGEST_IN_FP32 && block.distances() == null) {
            fusedInFp32(block, group, in, result);
          } else {
            new Matmuls(block, batch, group, in, result);
          }
        }
      }
      return result;
    }

    @Override
    Pass run(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
      Tensor result = torch.empty_like(in.apply(block.query()));
      List<Matmuls> groups = new ArrayList<>();
      for (PackedBatch.Group group : batch.groups()) {
        groups.add(new Matmuls(block, batch, group, in, result));
      }
      return new Pass(
          result,
          gradient -> {
            List<Tensor> operands = block.operands().stream().map(in).toList();
            List<Tensor> ofTokens = operands.stream().limit(3).map(torch::empty_like).toList();
            // Every group adds to these, so they are summed in fp32.
            List<Tensor> ofTables =
                operands.stream()
                    .skip(3)
                    .map(x -> torch.zeros_like(x).to(ScalarType.Float))
                    .toList();
            groups.forEach(group -> group.backward(gradient, ofTokens, ofTables));
            return Stream.concat(
                    ofTokens.stream(), ofTables.stream().map(x -> x.to(result.scalar_type())))
                .toList();
          });
    }
  },

  /** For GPUs: one call for the batch, padded to its longest sequence. */
  FUSED {
    @Override
    Pass run(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
      List<Tensor> operands = block.operands().stream().map(in).toList();
      return new Pass(
          fused(block, batch, operands),
          gradient -> {
            // Only autograd knows which kernel was picked, so it runs the block again.
            List<Tensor> leaves =
                operands.stream().map(x -> x.detach().set_requires_grad(true)).toList();
            Tensor product = fused(block, batch, leaves).mul(gradient).sum();
            TensorVector gradients =
                torch.grad(
                    new TensorVector(product), new TensorVector(leaves.toArray(Tensor[]::new)));
            return List.of(gradients.get());
          });
    }
  };

  /** Up to this length the calls and copies of matrix products cost more than their arithmetic. */
  private static final int LONGEST_IN_FP32 = 128;

  abstract Pass run(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in);

  /** The result alone, where no gradient will be asked for. */
  final Tensor infer(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
    if (block.distances() == null) {
      return result(block, batch, in);
    }
    // DeBERTa's scores are so large that rounding them to bf16 changes one verdict in a hundred.
    Map<Value, Tensor> exact =
        block.operands().stream().collect(toMap(x -> x, x -> in.apply(x).to(ScalarType.Float)));
    return result(block, batch, exact::get).to(in.apply(block.query()).scalar_type());
  }

  Tensor result(Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
    return run(block, batch, in).result();
  }

  private static void fusedInFp32(
      Block.Attention block, PackedBatch.Group group, Function<Value, Tensor> in, Tensor result) {
    Function<Value, Tensor> heads =
        x -> group.heads(in.apply(x), x, block.heads()).to(ScalarType.Float);
    group
        .heads(result, block.query(), block.heads())
        .copy_(
            torch.scaled_dot_product_attention(
                heads.apply(block.query()),
                heads.apply(block.key()),
                heads.apply(block.value()),
                new TensorOptional(),
                /* dropout_p= */ 0,
                /* is_causal= */ false,
                new DoubleOptional(block.scale()),
                /* enable_gqa= */ false));
  }

  private static Tensor fused(Block.Attention block, PackedBatch batch, List<Tensor> operands) {
    Tensor rows = batch.paddedRows();
    int width = block.query().width();
    List<Tensor> heads = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Tensor x = operands.get(i);
      Tensor padded = block.operands().get(i).perToken() ? x.index_select(0, rows) : x;
      // [sequences, heads, longest or 1, d]
      heads.add(
          padded.view(batch.size(), -1, block.heads(), width / block.heads()).transpose(1, 2));
    }
    Tensor real = batch.realTokens();
    Tensor mask = real.view(batch.size(), 1, 1, -1);
    if (block.distances() != null) {
      mask =
          new DistanceScores(
                  block.distances(), heads.get(0), heads.get(1), operands.subList(3, 5), batch)
              .sum()
              .mul(new Scalar(block.scale()))
              .masked_fill(mask.logical_not(), new Scalar(Double.NEGATIVE_INFINITY));
    }
    Tensor mixed =
        torch
            .scaled_dot_product_attention(
                heads.get(0),
                heads.get(1),
                heads.get(2),
                new TensorOptional(mask),
                /* dropout_p= */ 0,
                /* is_causal= */ false,
                new DoubleOptional(block.scale()),
                /* enable_gqa= */ false)
            .transpose(1, 2)
            .reshape(-1, width);
    return block.query().perToken() ? mixed.index_select(0, real.nonzero().view(-1)) : mixed;
  }

  /** The attention of one group of sequences. Making it writes the group's rows of the result. */
  private static final class Matmuls {
    private final Block.Attention block;
    private final PackedBatch.Group group;
    private final Scalar scale;
    private final Tensor query; // [count, heads, queries, d]
    private final Tensor key; // [count, heads, length, d]
    private final Tensor value; // [count, heads, length, d]
    private final Tensor shares; // [count, heads, queries, length]
    private final @Nullable DistanceScores byDistance;

    @SuppressWarnings("try") // A PointerScope works by being open.
    Matmuls(
        Block.Attention block,
        PackedBatch batch,
        PackedBatch.Group group,
        Function<Value, Tensor> in,
        Tensor result) {
      this.block = block;
      this.group = group;
      scale = new Scalar(block.scale());
      query = heads(in.apply(block.query()), block.query()).contiguous();
      key = heads(in.apply(block.key()), block.key()).contiguous();
      value = heads(in.apply(block.value()), block.value()).contiguous();
      Tensor scores = query.matmul(key.transpose(2, 3));
      Distances distances = block.distances();
      byDistance =
          distances == null
              ? null
              : new DistanceScores(
                  distances,
                  query,
                  key,
                  List.of(in.apply(distances.queries()), in.apply(distances.keys())),
                  batch);
      if (byDistance != null) {
        byDistance.addTo(scores);
      }
      try (PointerScope temporaries = new PointerScope()) {
        // With both conversions, this is still twice as fast as the softmax in bf16.
        scores.copy_(scores.to(ScalarType.Float).mul_(scale).softmax(3));
      }
      shares = scores;
      Tensor mixed = shares.matmul(value); // [count, heads, queries, d]
      heads(result, block.query()).copy_(mixed);
      mixed.deallocate();
    }

    /** Writes the group's rows of the gradients of query, key and value; adds to the tables'. */
    @SuppressWarnings("try") // A PointerScope works by being open.
    void backward(Tensor gradient, List<Tensor> gradients, List<Tensor> ofTables) {
      try (PointerScope temporaries = new PointerScope()) {
        Tensor ofMixed = heads(gradient, block.query()).contiguous();
        Tensor ofScores =
            new Operator("aten::_softmax_backward_data")
                .tensor(
                    new IValue(ofMixed.matmul(value.transpose(2, 3))),
                    new IValue(shares),
                    new IValue(3L),
                    new IValue((long) shares.scalar_type().value))
                .mul_(scale);
        Tensor ofQuery = ofScores.matmul(key);
        Tensor ofKey = ofScores.transpose(2, 3).matmul(query);
        if (byDistance != null) {
          byDistance.backward(ofScores, ofQuery, ofKey, ofTables);
        }
        heads(gradients.get(0), block.query()).copy_(ofQuery);
        heads(gradients.get(1), block.key()).copy_(ofKey);
        heads(gradients.get(2), block.value()).copy_(shares.transpose(2, 3).matmul(ofMixed));
      }
    }

    private Tensor heads(Tensor packed, Value like) {
      return group.heads(packed, like, block.heads());
    }
  }
}
