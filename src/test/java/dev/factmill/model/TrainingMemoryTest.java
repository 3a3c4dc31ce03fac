package dev.factmill.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.base.Json;
import dev.factmill.engine.Device;
import dev.factmill.engine.Precision;
import dev.factmill.engine.torch.Workers;
import dev.factmill.model.ConformanceTest.OnEachEngine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.io.TempDir;

/** The part of the conformance suite that needs a JVM of its own. */
class TrainingMemoryTest {
  private static final String GROWTH = "growth.json";

  /** In bytes. */
  private record Memory(long heap, long process) {}

  /** Leaking one tensor of each step's tokens would take over 12 MB. */
  @OnEachEngine
  void memoryIsFlatOverAThousandSteps(EngineName engine, @TempDir Path folder)
      throws IOException, InterruptedException {
    TinyCheckpoint.write(folder, TinyTraining.LABELS);
    ChildJvm.assertSucceeds(ChildJvm.start(getClass(), engine.name(), folder.toString()));
    Memory growth = Json.MAPPER.readValue(folder.resolve(GROWTH).toFile(), Memory.class);
    assertThat(growth.heap).isLessThan(1 << 20);
    assertThat(growth.process).isLessThan(10 << 20);
  }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[1]);
    EngineName engine = EngineName.valueOf(args[0]);
    // With two cores, libtorch runs its batches on threads of its own.
    int cores = engine == EngineName.TORCH ? 2 : 1;
    var how = new PairClassifier.Options(engine, Device.CPU, Precision.FP32, 64, 1024, cores);
    var options = new PairTrainer.Options(how, 7, 0.1, 0, 0.01, 1, false);
    List<TextPair> pairs = PairClassifierTest.pairs(8);
    List<LabelledPair> batch =
        IntStream.range(0, 8).mapToObj(i -> new LabelledPair(pairs.get(i), i % 3, 1, i)).toList();
    Head head = Head.fresh(TinyTraining.LABELS);
    try (var trainer = PairTrainer.open(BaseModel.open(folder), head, options, Workers.alone())) {
      Memory before = afterSteps(200, trainer, batch);
      Memory after = afterSteps(1000, trainer, batch);
      Json.MAPPER.writeValue(
          folder.resolve(GROWTH).toFile(),
          new Memory(after.heap - before.heap, after.process - before.process));
    }
  }

  private static Memory afterSteps(int steps, PairTrainer trainer, List<LabelledPair> batch) {
    for (int step = 0; step < steps; step++) {
      trainer.accumulate(batch, batch.size());
      trainer.step(1e-4);
      if (step % 100 == 0) {
        trainer.logits(batch.stream().map(LabelledPair::pair).toList());
      }
    }
    System.gc();
    long heap =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum();
    return new Memory(heap, Pointer.physicalBytes());
  }
}
