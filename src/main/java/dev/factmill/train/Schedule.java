package dev.factmill.train;

import java.io.Serializable;

/** How many steps a run has, at what rates, and when it is evaluated. Steps count from 1. */
record Schedule(long steps, long stepsPerEpoch, long warmUpSteps, double peak, long evaluateEvery)
    implements Serializable {

  static Schedule of(FitOptions options, long epochRows, int batchSize) {
    long perEpoch = (epochRows + batchSize - 1) / batchSize;
    long steps = perEpoch * options.epochs();
    if (options.maxSteps() > 0) {
      steps = Math.min(steps, options.maxSteps());
    }
    long warmUp = Math.round(options.warmUp() < 1 ? options.warmUp() * steps : options.warmUp());
    long every = options.evaluateEvery() > 0 ? options.evaluateEvery() : perEpoch;
    return new Schedule(steps, perEpoch, warmUp, options.learningRate(), every);
  }

  /** Up to the peak and down again in straight lines. No step is wasted on a rate of 0. */
  double rate(long step) {
    return step <= warmUpSteps
        ? peak * step / warmUpSteps
        : peak * (steps - step + 1) / (steps - warmUpSteps);
  }

  boolean evaluatesAfter(long step) {
    return step % evaluateEvery == 0 || step == steps;
  }
}
