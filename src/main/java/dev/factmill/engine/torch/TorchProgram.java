package dev.factmill.engine.torch;

import dev.factmill.engine.Block;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Program;
import dev.factmill.engine.Ranges;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.Value;
import dev.factmill.engine.WeightSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.jspecify.annotations.Nullable;

/** Runs a graph's blocks in order, and decides how long each tensor lives. */
@SuppressWarnings("try") // A PointerScope works by being open.
final class TorchProgram implements Program {
  private interface Observer {
    void before(Block block, Function<Value, Tensor> operands);
  }

  private final List<Block> blocks;
  private final List<Kernels.Kernel> steps = new ArrayList<>();
  private final Kernels kernels;
  private final int[] lastReader;
  private final Setup setup;

  TorchProgram(Graph graph, WeightSource weights, Setup setup, @Nullable Ranges ranges) {
    this.blocks = graph.blocks();
    this.kernels = new Kernels(blocks, weights, setup, ranges);
    this.setup = setup;
    this.lastReader = new int[blocks.size()];
    for (Block block : blocks) {
      for (Value operand : block.operands()) {
        lastReader[operand.id()] = steps.size();
      }
      try (PointerScope loading = new PointerScope()) {
        steps.add(kernels.prepare(block));
      }
    }
  }

  @Override
  public List<float[]> run(List<Sequence> batch) {
    return runAll(List.of(batch)).get(0);
  }

  @Override
  public List<List<float[]>> runAll(List<List<Sequence>> batches) {
    return Lanes.map(
        setup, setup.lanes(), batches.size(), i -> run(batches.get(i), (block, in) -> {}));
  }

  /** What the layers that int8 covers read in this batch. */
  Ranges observe(List<Sequence> batch) {
    Map<Integer, Ranges.Columns> seen = new HashMap<>();
    run(
        batch,
        (block, in) -> {
          if (block instanceof Block.Linear linear && Int8Layers.covers(linear)) {
            seen.computeIfAbsent(linear.x().id(), id -> columns(in.apply(linear.x())));
          }
        });
    return new Ranges(seen);
  }

  private static Ranges.Columns columns(Tensor x) {
    long[] tokens = {0};
    return new Ranges.Columns(rows(x.amin(tokens, true)).get(0), rows(x.amax(tokens, true)).get(0));
  }

  private List<float[]> run(List<Sequence> sequences, Observer observer) {
    PackedBatch batch = new PackedBatch(sequences, setup.device());
    try (PointerScope scope = new PointerScope()) {
      return rows(evaluate(batch, scope, observer));
    } finally {
      batch.close();
    }
  }

  /** Frees each tensor after its last reader, so that the next reuses memory that is in cache. */
  private Tensor evaluate(PackedBatch batch, PointerScope batchScope, Observer observer) {
    Tensor[] results = new Tensor[blocks.size()];
    for (int step = 0; step < results.length; step++) {
      try (PointerScope temporaries = new PointerScope()) {
        observer.before(blocks.get(step), value -> results[value.id()]);
        results[step] = steps.get(step).run(batch, value -> results[value.id()]);
        batchScope.attach(results[step]);
      }
      for (Value operand : blocks.get(step).operands()) {
        if (lastReader[operand.id()] == step) {
          results[operand.id()].deallocate();
        }
      }
    }
    return results[results.length - 1];
  }

  private static List<float[]> rows(Tensor matrix) {
    FloatPointer numbers = matrix.cpu().to(ScalarType.Float).contiguous().data_ptr_float();
    List<float[]> rows = new ArrayList<>();
    for (long row = 0; row < matrix.size(0); row++) {
      float[] values = new float[(int) matrix.size(1)];
      numbers.position(row * values.length).get(values);
      rows.add(values);
    }
    return rows;
  }

  @Override
  public void close() {
    kernels.close();
  }
}
