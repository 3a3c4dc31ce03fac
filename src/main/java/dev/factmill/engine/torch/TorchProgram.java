package dev.factmill.engine.torch;

import dev.factmill.engine.Block;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Program;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.Value;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.openblas.presets.openblas_nolapack;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Runs a graph's blocks in order, and decides how long each tensor lives. */
@SuppressWarnings("try") // A PointerScope works by being open.
final class TorchProgram implements Program {
  /** Just under the most to which glibc raises its mmap threshold. */
  private static final long LARGE_BLOCK_BYTES = 31L << 20;

  private final List<Block> blocks;
  private final List<Kernels.Kernel> steps = new ArrayList<>();
  private final Kernels kernels;
  private final int[] lastReader;
  private final int threads;

  TorchProgram(Graph graph, Kernels kernels, int threads) {
    this.blocks = graph.blocks();
    this.kernels = kernels;
    this.threads = threads;
    this.lastReader = new int[blocks.size()];
    limitThreads();
    openblas_nolapack.blas_set_num_threads(threads);
    // glibc hands large blocks back to the system, so that each tensor would fault its pages in
    // anew. Freeing one larger block raises the size from which it does so (see mallopt(3)).
    Pointer.free(Pointer.malloc(LARGE_BLOCK_BYTES));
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
    try (PointerScope scope = new PointerScope()) {
      limitThreads();
      return rows(evaluate(new PackedBatch(batch), scope));
    }
  }

  /** Frees each tensor after its last reader, so that the next reuses memory that is in cache. */
  private Tensor evaluate(PackedBatch batch, PointerScope batchScope) {
    Tensor[] results = new Tensor[blocks.size()];
    for (int step = 0; step < results.length; step++) {
      try (PointerScope temporaries = new PointerScope()) {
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
    FloatPointer numbers = matrix.to(ScalarType.Float).contiguous().data_ptr_float();
    List<float[]> rows = new ArrayList<>();
    for (long row = 0; row < matrix.size(0); row++) {
      float[] values = new float[(int) matrix.size(1)];
      numbers.position(row * values.length).get(values);
      rows.add(values);
    }
    return rows;
  }

  /** OpenMP keeps this number for each calling thread. Setting it empties oneDNN's caches. */
  private void limitThreads() {
    if (torch.get_num_threads() != threads) {
      torch.set_num_threads(threads);
    }
  }

  @Override
  public void close() {
    kernels.close();
  }
}
