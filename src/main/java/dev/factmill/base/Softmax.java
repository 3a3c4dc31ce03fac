package dev.factmill.base;

import java.util.stream.IntStream;

/** Turns scores into shares that sum to one. */
public final class Softmax {
  private Softmax() {}

  /** A score of minus infinity gets no share. */
  public static double[] of(double... scores) {
    double largest = Double.NEGATIVE_INFINITY;
    for (double score : scores) {
      largest = Math.max(largest, score);
    }
    double[] shares = new double[scores.length];
    double sum = 0;
    for (int i = 0; i < shares.length; i++) {
      shares[i] = Math.exp(scores[i] - largest);
      sum += shares[i];
    }
    for (int i = 0; i < shares.length; i++) {
      shares[i] /= sum;
    }
    return shares;
  }

  /** Of a model's numbers from the index {@code from} on. */
  public static double[] of(float[] answer, int from) {
    return of(IntStream.range(from, answer.length).mapToDouble(i -> answer[i]).toArray());
  }
}
