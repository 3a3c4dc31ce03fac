package dev.factmill.train;

import dev.factmill.base.InputException;
import dev.factmill.claims.Label;
import dev.factmill.engine.torch.Workers;
import dev.factmill.model.BaseModel;
import dev.factmill.model.LabelledPair;
import dev.factmill.model.PairClassifier;
import dev.factmill.model.PairTrainer;
import dev.factmill.store.LocalCopies;
import dev.factmill.train.Saves.Manifest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/**
 * The training loop of one barrier task. All workers hold the same weights and see the same sums,
 * so they decide alike without a leader; rank 0 alone writes.
 */
final class Worker {
  private static final Duration STATUS_EVERY = Duration.ofSeconds(1);

  private final Plan plan;
  private final Schedule schedule;
  private final PairTrainer trainer;
  private final Workers workers;
  private final boolean writes;
  private final Task task;
  private final Batches batches;
  private final List<Example> dev;
  private final History history;
  private @Nullable String best;
  private @Nullable String committedBest;

  private Worker(Plan plan, PairTrainer trainer, Workers workers, int rank, int size)
      throws IOException {
    this.plan = plan;
    this.trainer = trainer;
    this.workers = workers;
    schedule = plan.schedule();
    writes = rank == 0;
    task = Task.of(plan);
    batches =
        new Batches(plan.rows().train(), rank, size, schedule.stepsPerEpoch(), plan.fit().seed());
    dev = plan.rows().dev().readShare(rank, size).stream().flatMap(List::stream).toList();

    Manifest from = plan.saves().latest().orElse(new Manifest(History.empty(), null, null));
    history = from.history();
    best = from.best();
    committedBest = best;
    if (from.state() != null) {
      plan.saves().restoreState(from.state(), trainer);
    }
  }

  /** Trains from the last checkpoint to the end. */
  static void run(Plan plan, int threads) throws IOException {
    BarrierTaskContext task = BarrierTaskContext.get();
    try {
      PairClassifier.Options model =
          new PairClassifier.Options(
              plan.compute().engine(),
              plan.compute().prepareTask(),
              plan.compute().precision(),
              plan.input().maxTokens(),
              plan.run().batchTokens(),
              threads);
      BaseModel base =
          BaseModel.open(
              LocalCopies.of(plan.saves().storage(), plan.baseFiles(), plan.baseChecksum()));
      try (Workers workers = connect(task, plan.run().timeout());
          PairTrainer trainer =
              PairTrainer.open(base, plan.head(), plan.trainerOptions(model), workers)) {
        new Worker(plan, trainer, workers, task.partitionId(), task.numPartitions()).train(task);
      }
    } catch (InputException fault) {
      plan.saves().tellFault(String.valueOf(fault.getMessage()));
      throw fault;
    }
  }

  private static Workers connect(BarrierTaskContext task, Duration timeout) {
    if (task.numPartitions() == 1) {
      return Workers.alone();
    }
    String host = SparkEnv.get().blockManager().blockManagerId().host();
    return Workers.connect(
        task.partitionId(), task.numPartitions(), host, timeout, own -> task.allGather(own)[0]);
  }

  private void train(BarrierTaskContext context) throws IOException {
    long told = System.nanoTime();
    long saved = told;
    while (!isOver()) {
      context.killTaskIfInterrupted();
      step();
      // A new head's random start is worth nothing.
      if (trainer.steps() == schedule.steps() && plan.fit().blend() > 0 && !plan.head().fresh()) {
        trainer.blendWithBase(plan.fit().blend());
      }
      if (schedule.evaluatesAfter(trainer.steps())) {
        evaluate();
      }
      if (writes && hasPassed(STATUS_EVERY, told)) {
        plan.saves()
            .tell(new Saves.Status(trainer.steps(), history.recentLoss(), history.evaluations()));
        told = System.nanoTime();
      }
      if (writes && !isOver() && hasPassed(plan.run().checkpointEvery(), saved)) {
        plan.saves().commit(new Manifest(history, plan.saves().saveState(trainer), best));
        committedBest = best;
        saved = System.nanoTime();
      }
    }
    if (writes) {
      plan.saves().commit(new Manifest(history, null, best));
    }
  }

  private boolean isOver() {
    int patience = plan.fit().patience();
    return trainer.steps() >= schedule.steps()
        || (patience > 0 && history.evaluationsSinceBest(plan.fit().best()) >= patience);
  }

  private void step() {
    long step = trainer.steps() + 1;
    List<LabelledPair> pairs = batches.at(step).stream().map(this::labelled).toList();
    double ownWeight = pairs.stream().mapToDouble(LabelledPair::weight).sum();
    trainer.accumulate(pairs, workers.sum(ownWeight)[0]);
    double rate = schedule.rate(step);
    PairTrainer.Step taken = trainer.step(rate);
    double epoch = (double) step / schedule.stepsPerEpoch();
    history.steps().add(new History.Step(step, epoch, rate, taken.loss(), taken.gradientNorm()));
  }

  private LabelledPair labelled(Batches.Placed placed) {
    Example row = placed.example();
    Label label = row.label();
    return task.labelled(
        row,
        row.lossWeight()
            * (plan.fit().classWeights() ? plan.rows().counts().classWeight(label) : 1),
        placed.place());
  }

  private void evaluate() throws IOException {
    history.evaluations().add(task.evaluate(dev, trainer, workers));
    if (writes && history.evaluationsSinceBest(plan.fit().best()) == 0) {
      if (best != null && !Objects.equals(best, committedBest)) {
        plan.saves().storage().delete(plan.saves().place(best));
      }
      best = plan.saves().saveModel(trainer);
    }
  }

  private static boolean hasPassed(Duration time, long since) {
    return System.nanoTime() - since >= time.toNanos();
  }
}
