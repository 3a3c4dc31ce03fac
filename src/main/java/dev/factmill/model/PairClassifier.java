package dev.factmill.model;

import dev.factmill.base.InputException;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.JavaCpp;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Program;
import dev.factmill.engine.Ranges;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.torch.TorchEngine;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loaded checkpoint, which gives logits for pairs of texts. Threads share one. */
public final class PairClassifier implements AutoCloseable {
  /**
   * How a model runs.
   *
   * @param maxTokens longer pairs are truncated, as are those beyond the model's own limit
   * @param batchTokens the most tokens in a batch, unless a single pair has more
   * @param threads the cores that each call uses
   */
  public record Options(
      EngineName engine,
      Device device,
      Precision precision,
      int maxTokens,
      int batchTokens,
      int threads)
      implements Serializable {
    /** Room for the special tokens and a little of each text. */
    public static final int MIN_TOKENS = 8;

    public Options {
      atLeast("maxTokens", maxTokens, MIN_TOKENS);
      atLeast("batchTokens", batchTokens, 1);
      atLeast("threads", threads, 1);
    }

    /** The same on another device: a task learns its own only on the executor. */
    public Options on(Device other) {
      return new Options(engine, other, precision, maxTokens, batchTokens, threads);
    }

    Engine createEngine() {
      return engine.create(precision, threads, device);
    }

    private static void atLeast(String name, int value, int least) {
      if (value < least) {
        throw new IllegalArgumentException(name + " must be " + least + " or more: " + value);
      }
    }
  }

  private final Checkpoint checkpoint;
  private final Engine engine;
  private final Questions questions;

  /** Freeing native memory under a call would crash the JVM, so closing waits for calls. */
  private final ReadWriteLock inUse = new ReentrantReadWriteLock();

  /** Each is loaded when it is first asked. */
  private @Nullable Program program;

  private @Nullable Program int8;
  private boolean closed;

  PairClassifier(Checkpoint checkpoint, Options options, Engine engine) {
    this.checkpoint = checkpoint;
    this.engine = engine;
    var tokenizer =
        new PairTokenizer(
            checkpoint.folder().resolve(Checkpoint.TOKENIZER),
            checkpoint.config(),
            Math.min(options.maxTokens(), checkpoint.maxTokens()));
    var batches = new Batches(options.batchTokens(), engine.lanes());
    questions = new Questions(tokenizer, checkpoint.architecture(), batches);
  }

  public static PairClassifier load(Checkpoint checkpoint, Options options) {
    return new PairClassifier(checkpoint, options, options.createEngine());
  }

  /**
   * For each pair, in order, a logit for each of {@link Checkpoint#labels()}. The pairs of a call
   * are batched by length, so a call should bring some hundreds. A graph verifier reads {@link
   * Nodes}, and a score for each follows its logits.
   */
  public List<float[]> logits(List<? extends Input> pairs) {
    return whileOpen(() -> finite(questions.ask(program(), pairs)));
  }

  /** The same in int8, on libtorch and a CPU. Every call must bring the same ranges. */
  public List<float[]> logits(List<? extends Input> pairs, Ranges ranges) {
    return whileOpen(() -> finite(questions.ask(int8(ranges), pairs)));
  }

  /** What int8 needs to know of typical pairs. They are one batch, whatever the options. */
  public Ranges observe(List<TextPair> pairs) {
    return whileOpen(
        () -> {
          List<Sequence> batch =
              pairs.stream().flatMap(pair -> questions.encode(pair).stream()).toList();
          return ((TorchEngine) engine).observe(checkpoint.graph(), checkpoint.weights(), batch);
        });
  }

  private synchronized Program program() {
    if (program == null) {
      program = engine.compile(checkpoint.graph(), checkpoint.weights());
    }
    return program;
  }

  private synchronized Program int8(Ranges ranges) {
    if (int8 == null) {
      int8 = ((TorchEngine) engine).compileInt8(checkpoint.graph(), checkpoint.weights(), ranges);
    }
    return int8;
  }

  private <T> T whileOpen(Supplier<T> work) {
    inUse.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("the model is closed");
      }
      return work.get();
    } finally {
      inUse.readLock().unlock();
    }
  }

  private List<float[]> finite(List<float[]> answers) {
    for (float[] logits : answers) {
      for (float logit : logits) {
        if (!Float.isFinite(logit)) {
          throw new InputException(
              checkpoint.folder() + ": the weights are damaged: a logit is " + logit);
        }
      }
    }
    return answers;
  }

  @Override
  public void close() {
    inUse.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        questions.tokenizer().close();
        Stream.of(program, int8).filter(Objects::nonNull).forEach(Program::close);
        JavaCpp.returnFreedMemory();
      }
    } finally {
      inUse.writeLock().unlock();
    }
  }
}
