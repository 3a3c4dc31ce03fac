package dev.factmill.engine.torch;

import dev.factmill.engine.Activation;
import dev.factmill.engine.Block;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Value;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Each block in libtorch's terms. Owns the weights, in the form that is fastest to run. */
final class Kernels implements AutoCloseable {
  /** Computes one block, as a tensor that belongs to the open PointerScope. */
  interface Kernel {
    Tensor run(PackedBatch batch, Function<Value, Tensor> operands);
  }

  private final WeightSource source;
  private final Precision precision;
  private final boolean allowOneDnn;
  private final List<Tensor> weights = new ArrayList<>();

  /** The buffers that tensors point into, which would be unmapped if nothing referred to them. */
  private final List<ByteBuffer> borrowed = new ArrayList<>();

  Kernels(WeightSource source, Precision precision, boolean allowOneDnn) {
    this.source = source;
    this.precision = precision;
    this.allowOneDnn = allowOneDnn;
  }

  Kernel prepare(Block block) {
    if (block instanceof Block.Embed embed) {
      return embed(embed);
    } else if (block instanceof Block.Linear linear) {
      UnaryOperator<Tensor> layer = linear(linear);
      return (batch, in) -> layer.apply(in.apply(linear.x()));
    } else if (block instanceof Block.Attention attention) {
      return (batch, in) -> attention(attention, batch, in);
    } else if (block instanceof Block.AddNorm sum) {
      UnaryOperator<Tensor> norm = norm(sum.norm());
      return (batch, in) -> norm.apply(in.apply(sum.x()).add(in.apply(sum.residual())));
    } else if (block instanceof Block.FirstToken first) {
      return (batch, in) -> in.apply(first.x()).index_select(0, batch.starts());
    } else if (block instanceof Block.ToFp32 widened) {
      return (batch, in) -> in.apply(widened.x()).to(ScalarType.Float);
    }
    throw new IllegalArgumentException("no kernel for " + block);
  }

  /** Tables stay where they are stored: most of a multilingual one is never read. */
  private Kernel embed(Block.Embed block) {
    List<Tensor> tables = block.lookups().stream().map(l -> borrow(l.table())).toList();
    UnaryOperator<Tensor> norm = norm(block.norm());
    return (batch, in) -> {
      List<Tensor> rows = new ArrayList<>();
      for (int i = 0; i < tables.size(); i++) {
        Tensor ids = batch.input(block.lookups().get(i).input());
        rows.add(tables.get(i).index_select(0, ids).to(ScalarType.Float)); // [tokens, width]
      }
      return norm.apply(rows.stream().reduce(Tensor::add_).orElseThrow()).to(type(precision));
    };
  }

  private UnaryOperator<Tensor> linear(Block.Linear block) {
    Precision wanted = block.x().fp32() ? Precision.FP32 : precision;
    Activation activation = block.activation();
    Tensor bias = keep(copy(block.bias(), wanted));
    if (allowOneDnn && OneDnn.supports(wanted)) {
      Tensor packed = keep(OneDnn.pack(copy(block.matrix(), wanted)));
      return x -> OneDnn.linear(x, packed, bias, activation);
    }
    Tensor matrix = keep(copy(block.matrix(), wanted));
    return x -> {
      Tensor y = torch.linear(x, matrix, new TensorOptional(bias));
      return switch (activation) {
        case NONE -> y;
        case GELU -> torch.gelu(y);
        case TANH -> torch.tanh(y);
      };
    };
  }

  private UnaryOperator<Tensor> norm(Block.Norm norm) {
    Tensor scale = keep(copy(norm.scale(), Precision.FP32));
    Tensor shift = keep(copy(norm.shift(), Precision.FP32));
    long[] width = shape(norm.scale());
    return x ->
        torch.layer_norm(
            x, width, new TensorOptional(scale), new TensorOptional(shift), norm.epsilon(), false);
  }

  /** Written out, since libtorch's fused attention is several times slower without MKL. */
  private static Tensor attention(
      Block.Attention block, PackedBatch batch, Function<Value, Tensor> in) {
    Tensor result = torch.empty_like(in.apply(block.query()));
    Scalar scale = new Scalar(Math.sqrt((double) block.heads() / block.query().width()));
    for (PackedBatch.Group group : batch.groups()) {
      Function<Value, Tensor> heads = value -> heads(in.apply(value), value, group, block.heads());
      Tensor query = heads.apply(block.query()); // [count, heads, queries, d]
      Tensor key = heads.apply(block.key()).contiguous(); // [count, heads, length, d]
      Tensor value = heads.apply(block.value()); // [count, heads, length, d]
      Tensor scores = query.matmul(key.transpose(2, 3)); // [count, heads, queries, length]
      Tensor mixed = scores.mul_(scale).softmax(3).matmul(value); // [count, heads, queries, d]
      heads(result, block.query(), group, block.heads()).copy_(mixed);
    }
    return result;
  }

  /** A view of one group's rows as [count, heads, rows of a sequence, d]. */
  private static Tensor heads(Tensor packed, Value value, PackedBatch.Group group, int heads) {
    long first = value.perToken() ? group.firstToken() : group.firstSequence();
    long each = value.perToken() ? group.length() : 1;
    return packed
        .narrow(0, first, group.count() * each)
        .view(group.count(), each, heads, value.width() / heads)
        .transpose(1, 2);
  }

  private Tensor borrow(Weight weight) {
    WeightSource.Values values = source.read(weight);
    borrowed.add(values.bytes());
    return keep(view(weight, values));
  }

  private Tensor copy(Weight weight, Precision wanted) {
    WeightSource.Values values = source.read(weight);
    try {
      return torch
          .empty(shape(weight), new TensorOptions(type(wanted)), null)
          .copy_(view(weight, values));
    } finally {
      Reference.reachabilityFence(values);
    }
  }

  private static Tensor view(Weight weight, WeightSource.Values values) {
    ScalarType stored =
        switch (values.format()) {
          case F32 -> ScalarType.Float;
          case F16 -> ScalarType.Half;
          case BF16 -> ScalarType.BFloat16;
        };
    return torch.from_blob(
        new BytePointer(values.bytes()), shape(weight), new TensorOptions(stored));
  }

  /** A handle that outlives the open PointerScope, until {@link #close}. */
  private Tensor keep(Tensor tensor) {
    Tensor kept = new Tensor(tensor).retainReference();
    weights.add(kept);
    return kept;
  }

  private static long[] shape(Weight weight) {
    return weight.shape().stream().mapToLong(Long::longValue).toArray();
  }

  private static ScalarType type(Precision precision) {
    return precision == Precision.BF16 ? ScalarType.BFloat16 : ScalarType.Float;
  }

  @Override
  public void close() {
    weights.forEach(Tensor::deallocate);
    weights.clear();
    borrowed.clear();
  }
}
