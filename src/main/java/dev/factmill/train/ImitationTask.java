package dev.factmill.train;

import dev.factmill.base.Softmax;
import dev.factmill.engine.torch.Workers;
import dev.factmill.model.LabelledPair;
import dev.factmill.model.PairTrainer;
import dev.factmill.model.TextPair;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;

/**
 * Distillation (Hinton et al., 2015): a student learns its teacher's probabilities. A row is a pair
 * just as the teacher read it, with the first text as its claim and the second as its sentence.
 */
final class ImitationTask implements Task {
  static List<Double> shares(float[] logits) {
    return DoubleStream.of(Softmax.of(logits, 0)).boxed().toList();
  }

  @Override
  public LabelledPair labelled(Example row, double weight, long key) {
    List<Double> taught = Objects.requireNonNull(row.taught());
    return new LabelledPair(pair(row), likeliest(taught), weight, key, List.of(), taught);
  }

  /** Agreement with the teacher stands for both accuracy and macro F1. */
  @Override
  public DevScore evaluate(List<Example> own, PairTrainer trainer, Workers workers) {
    List<float[]> answers = trainer.logits(own.stream().map(ImitationTask::pair).toList());
    double loss = 0;
    double same = 0;
    for (int i = 0; i < own.size(); i++) {
      List<Double> taught = Objects.requireNonNull(own.get(i).taught());
      List<Double> learnt = shares(answers.get(i));
      for (int label = 0; label < taught.size(); label++) {
        loss -= taught.get(label) * Math.log(Math.max(Double.MIN_NORMAL, learnt.get(label)));
      }
      same += likeliest(taught) == likeliest(learnt) ? 1 : 0;
    }
    double[] sums = workers.sum(loss, same, own.size());
    return new DevScore(trainer.steps(), sums[0] / sums[2], sums[1] / sums[2], sums[1] / sums[2]);
  }

  private static TextPair pair(Example row) {
    return new TextPair(row.claim(), row.sentences().get(0).text());
  }

  private static int likeliest(List<Double> shares) {
    return shares.indexOf(Collections.max(shares));
  }
}
