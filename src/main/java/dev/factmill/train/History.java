package dev.factmill.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a run has done so far. Its worker adds to the lists; every worker has the same numbers. */
public record History(List<Step> steps, List<DevScore> evaluations) {
  /**
   * One update of the weights, with the batch's weighted mean loss and its norm before clipping.
   */
  public record Step(
      long step, double epoch, double learningRate, double loss, double gradientNorm) {}

  static History empty() {
    return new History(new ArrayList<>(), new ArrayList<>());
  }

  /** Of equally good evaluations, the first. */
  public Optional<DevScore> best(FitOptions.Best by) {
    return evaluations.stream().reduce((a, b) -> by.score(b) > by.score(a) ? b : a);
  }

  long evaluationsSinceBest(FitOptions.Best by) {
    long best = best(by).map(DevScore::step).orElse(0L);
    return evaluations.stream().filter(dev -> dev.step() > best).count();
  }

  /** The mean of the last few steps' losses, as a single batch's says little. */
  double recentLoss() {
    return steps.subList(Math.max(0, steps.size() - 20), steps.size()).stream()
        .mapToDouble(Step::loss)
        .average()
        .orElse(0);
  }
}
