package dev.factmill.engine.torch;

import dev.factmill.engine.Block;
import dev.factmill.engine.Distances;
import dev.factmill.engine.DropoutMasks;
import dev.factmill.engine.Example;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Value;
import dev.factmill.engine.Weight;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.BoolPointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.pytorch.T_TensorTensorTensor_T;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/**
 * Each block's forward and backward pass in training. They are written out, where autograd would
 * build a whole second set of gradients for each batch: here each is added to the flat buffer while
 * it is in cache, and a table's only to the rows that were read.
 */
final class Derivatives implements AutoCloseable {
  /** Runs one block forward. */
  interface Step {
    Pass run(List<Example> examples, PackedBatch batch, Function<Value, Tensor> operands);
  }

  /** Views of the flat buffers, in a weight's shape. */
  private record Trained(Tensor values, Tensor gradient) {}

  private record Rounded(Tensor master, Tensor copy) {}

  private record Noise(double rate, int width, Precision precision) {}

  private final List<Block> blocks;
  private final Parameters parameters;
  private final Setup setup;
  private final Resident resident;
  private final List<Rounded> rounded = new ArrayList<>();
  private final Map<Noise, Tensor> windows = new HashMap<>();

  Derivatives(List<Block> blocks, Parameters parameters, Setup setup) {
    this.blocks = blocks;
    this.parameters = parameters;
    this.setup = setup;
    this.resident = new Resident(setup.device());
  }

  Step prepare(Block block) {
    if (block instanceof Block.Embed embed) {
      return embed(embed);
    } else if (block instanceof Block.Table table) {
      return table(table);
    } else if (block instanceof Block.Linear linear) {
      return linear(linear);
    } else if (block instanceof Block.Attention attention) {
      return (examples, batch, in) -> setup.attention().run(attention, batch, in);
    } else if (block instanceof Block.AddNorm sum) {
      return addNorm(sum);
    } else if (block instanceof Block.Dropout dropout) {
      return dropout(dropout);
    } else if (block instanceof Block.FirstToken first) {
      return (examples, batch, in) -> firstToken(in.apply(first.x()), batch.starts());
    } else if (block instanceof Block.Given given) {
      return (examples, batch, in) -> new Pass(Arithmetic.given(given, batch), dy -> List.of());
    } else if (block instanceof Block.Learned learned) {
      return learned(trained(learned.weight()));
    } else if (block instanceof Block.Computed computed) {
      return (examples, batch, in) -> Arithmetic.pass(computed, in);
    } else if (block instanceof Block.ToFp32 widened) {
      ScalarType narrow = type(widened.x());
      return (examples, batch, in) ->
          new Pass(in.apply(widened.x()).to(ScalarType.Float), dy -> List.of(dy.to(narrow)));
    }
    throw new IllegalArgumentException("no derivative for " + block);
  }

  /** Rounds the master weights anew, for the layers that compute in bf16. */
  void refresh() {
    rounded.forEach(weight -> weight.copy.copy_(weight.master));
  }

  private Step embed(Block.Embed block) {
    Map<String, Tensor> tables = new LinkedHashMap<>();
    Map<String, Tensor> gradients = new LinkedHashMap<>();
    for (Block.Lookup lookup : block.lookups()) {
      if (parameters.trains(lookup.table())) {
        Trained table = trained(lookup.table());
        tables.put(lookup.input(), table.values);
        gradients.put(lookup.input(), table.gradient);
      } else {
        tables.put(lookup.input(), resident.borrow(lookup.table(), parameters));
      }
    }
    Function<Tensor, Pass> norm = norm(block.norm(), Libtorch.type(setup.precision()));
    return (examples, batch, in) -> {
      Pass normed = norm.apply(batch.sumOfRows(tables));
      return new Pass(
          normed.result(),
          dy -> {
            Tensor dx = normed.backward().apply(dy).get(0); // [tokens, width]
            gradients.forEach((input, table) -> table.index_add_(0, batch.input(input), dx));
            return List.of();
          });
    };
  }

  /** Every layer projects the table anew for each batch, so rows that it will not read are cut. */
  private Step table(Block.Table block) {
    Distances distances =
        blocks.stream()
            .map(other -> other instanceof Block.Attention reader ? reader.distances() : null)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    Trained rows = trained(block.rows());
    Function<Tensor, Pass> norm = norm(block.norm(), Libtorch.type(setup.precision()));
    return (examples, batch, in) -> {
      long first = distances.unreadRows(batch.longest());
      long count = rows.values.size(0) - 2 * first;
      Pass normed = norm.apply(rows.values.narrow(0, first, count));
      return new Pass(
          normed.result(),
          dy -> {
            rows.gradient.narrow(0, first, count).add_(normed.backward().apply(dy).get(0));
            return List.of();
          });
    };
  }

  private static Step learned(Trained matrix) {
    return (examples, batch, in) ->
        new Pass(
            matrix.values,
            dy -> {
              matrix.gradient.add_(dy);
              return List.of();
            });
  }

  private Step linear(Block.Linear block) {
    Trained matrix = trained(block.matrix());
    Trained bias = trained(block.bias());
    Tensor w = rounded(matrix.values, type(block.x())); // [outputs, inputs]
    Tensor b = rounded(bias.values, type(block.x()));
    return (examples, batch, in) -> {
      Tensor x = in.apply(block.x()); // [rows, inputs]
      Tensor z = torch.linear(x, w, new TensorOptional(b)); // [rows, outputs]
      Tensor y = Kernels.activate(z, block.activation());
      return new Pass(
          y,
          dy -> {
            Tensor dz =
                switch (block.activation()) {
                  case NONE -> dy;
                  case GELU -> torch.gelu_backward(dy, z);
                  case TANH -> torch.tanh_backward(dy, y);
                };
            matrix.gradient.add_(dz.t().mm(x));
            bias.gradient.add_(dz.sum(0));
            return List.of(dz.mm(w));
          });
    };
  }

  private Step addNorm(Block.AddNorm block) {
    ScalarType type = type(block.x());
    Function<Tensor, Pass> norm = norm(block.norm(), type);
    return (examples, batch, in) -> {
      Tensor sum = in.apply(block.x()).add(in.apply(block.residual()));
      Pass normed = norm.apply(sum.to(ScalarType.Float));
      sum.deallocate();
      return new Pass(
          normed.result(),
          dy -> Collections.nCopies(2, normed.backward().apply(dy).get(0).to(type)));
    };
  }

  /** From fp32 to {@code type}. Given bf16, libtorch would sum the weights' gradients in bf16. */
  private Function<Tensor, Pass> norm(Block.Norm norm, ScalarType type) {
    Trained scale = trained(norm.scale());
    Trained shift = trained(norm.shift());
    long[] width = Libtorch.shape(norm.scale());
    return x -> {
      TensorOptional gamma = new TensorOptional(scale.values);
      TensorOptional beta = new TensorOptional(shift.values);
      T_TensorTensorTensor_T out = torch.native_layer_norm(x, width, gamma, beta, norm.epsilon());
      Tensor y = out.get0().to(type);
      Tensor mean = new Tensor(out.get1());
      Tensor inverseDeviation = new Tensor(out.get2());
      out.deallocate();
      return new Pass(
          y,
          dy -> {
            BoolPointer all = new BoolPointer(3).put(0, true).put(1, true).put(2, true);
            T_TensorTensorTensor_T gradients =
                torch.native_layer_norm_backward(
                    dy.to(ScalarType.Float), x, width, mean, inverseDeviation, gamma, beta, all);
            scale.gradient.add_(gradients.get1());
            shift.gradient.add_(gradients.get2());
            return List.of(gradients.get0());
          });
    };
  }

  private Step dropout(Block.Dropout block) {
    Value x = block.x();
    Tensor masks =
        windows.computeIfAbsent(
            new Noise(block.rate(), x.width(), setup.precisionOf(x)), this::windows);
    return (examples, batch, in) -> {
      long[] starts =
          examples.stream()
              .flatMapToLong(
                  example ->
                      IntStream.range(0, x.perToken() ? example.sequence().length() : 1)
                          .mapToLong(position -> DropoutMasks.start(example, block, position)))
              .toArray();
      Tensor mask = masks.index_select(0, batch.tensor(starts)); // [rows, width]
      return new Pass(in.apply(x).mul(mask), dy -> List.of(dy.mul(mask)));
    };
  }

  /** A view of the strip in which row i is the mask that starts at i. */
  private Tensor windows(Noise noise) {
    Tensor strip = Tensor.create(DropoutMasks.noise(noise.rate, noise.width));
    Tensor placed = Libtorch.move(strip, setup.device()).to(Libtorch.type(noise.precision));
    return resident.keep(placed.unfold(0, noise.width, 1));
  }

  private static Pass firstToken(Tensor x, Tensor starts) {
    return new Pass(
        x.index_select(0, starts), dy -> List.of(torch.zeros_like(x).index_copy_(0, starts, dy)));
  }

  private Trained trained(Weight weight) {
    return new Trained(
        view(parameters.values(weight), weight), view(parameters.gradient(weight), weight));
  }

  private Tensor view(FloatPointer numbers, Weight weight) {
    TensorOptions options = Libtorch.options(ScalarType.Float, setup.device());
    return resident.keep(torch.from_blob(numbers, Libtorch.shape(weight), options));
  }

  private Tensor rounded(Tensor master, ScalarType type) {
    if (type == ScalarType.Float) {
      return master;
    }
    Tensor copy = resident.keep(master.to(type));
    rounded.add(new Rounded(master, copy));
    return copy;
  }

  private ScalarType type(Value value) {
    return Libtorch.type(setup.precisionOf(value));
  }

  @Override
  public void close() {
    resident.close();
  }
}
