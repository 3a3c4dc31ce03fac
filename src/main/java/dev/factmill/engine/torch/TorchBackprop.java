package dev.factmill.engine.torch;

import dev.factmill.engine.Backprop;
import dev.factmill.engine.Block;
import dev.factmill.engine.Example;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Weight;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** Runs a graph's blocks forward and then backward, and decides how long each tensor lives. */
@SuppressWarnings("try") // A PointerScope works by being open.
final class TorchBackprop implements Backprop {
  private final List<Block> blocks;
  private final List<Derivatives.Step> steps = new ArrayList<>();
  private final Derivatives derivatives;
  private final Setup setup;

  /** For each block, the first with the same weights. Only linear layers share theirs. */
  private final int[] firstSharer;

  TorchBackprop(Graph graph, Parameters parameters, Setup setup) {
    this.blocks = graph.blocks();
    this.derivatives = new Derivatives(blocks, parameters, setup);
    this.setup = setup;
    this.firstSharer = new int[blocks.size()];
    Map<Weight, Integer> firstUsers = new HashMap<>();
    for (Block block : blocks) {
      int id = steps.size();
      firstSharer[id] =
          block instanceof Block.Linear linear
              ? firstUsers.computeIfAbsent(linear.matrix(), any -> id)
              : id;
      try (PointerScope loading = new PointerScope()) {
        steps.add(derivatives.prepare(block));
      }
    }
  }

  @Override
  public double accumulate(List<Example> batch) {
    return accumulateAll(List.of(batch), 1);
  }

  /**
   * All batches add to one buffer of gradients. Each stays behind the one before on its way back,
   * so the order of every sum is fixed and a run can be repeated to the bit.
   */
  @Override
  public double accumulateAll(List<List<Example>> batches, int atOnce) {
    // The permits of entry i + 1 count the blocks that batch i has gone back through.
    List<Semaphore> passed =
        IntStream.rangeClosed(0, batches.size())
            .mapToObj(i -> new Semaphore(i == 0 ? blocks.size() : 0))
            .toList();
    IntFunction<Double> loss =
        i -> {
          try {
            return accumulate(batches.get(i), passed.get(i), passed.get(i + 1));
          } finally {
            // After a failure the next must not wait for ever.
            passed.get(i + 1).release(blocks.size());
          }
        };
    return Lanes.map(setup, atOnce, batches.size(), loss).stream()
        .mapToDouble(Double::doubleValue)
        .sum();
  }

  private double accumulate(List<Example> examples, Semaphore ahead, Semaphore own) {
    PackedBatch batch =
        new PackedBatch(examples.stream().map(Example::sequence).toList(), setup.device());
    // A block's scope is open from its forward pass to the end of its backward pass.
    Deque<PointerScope> scopes = new ArrayDeque<>();
    try (Resident kept = new Resident(setup.device())) {
      List<Pass> passes = new ArrayList<>();
      for (Derivatives.Step step : steps) {
        scopes.push(new PointerScope());
        passes.add(step.run(examples, batch, value -> passes.get(value.id()).result()));
      }
      int last = passes.size() - 1;
      Tensor logShares = passes.get(last).result().to(ScalarType.Float).log_softmax(1);
      Tensor targets = batch.tensor(Example.targets(examples)).view_as(logShares);
      double loss = -logShares.mul(targets).sum().item_double();

      Tensor[] gradients = new Tensor[passes.size()];
      gradients[last] = logShares.exp().mul_(targets.sum(1).unsqueeze(1)).sub_(targets);
      for (int id = last; id >= 0; id--) {
        int needed = blocks.size() - firstSharer[id];
        ahead.acquireUninterruptibly(needed);
        ahead.release(needed);
        List<Tensor> parts = passes.get(id).backward().apply(gradients[id]);
        own.release();
        for (int i = 0; i < parts.size(); i++) {
          int operand = blocks.get(id).operands().get(i).id();
          Tensor soFar = gradients[operand];
          // Not in place: two operands may have been given one tensor.
          gradients[operand] = kept.keep(soFar == null ? parts.get(i) : soFar.add(parts.get(i)));
          if (soFar != null) {
            soFar.deallocate();
          }
        }
        gradients[id].deallocate();
        scopes.pop().close();
      }
      return loss;
    } finally {
      scopes.forEach(PointerScope::close);
    }
  }

  @Override
  public void refresh() {
    derivatives.refresh();
  }

  @Override
  public void close() {
    derivatives.close();
  }
}
