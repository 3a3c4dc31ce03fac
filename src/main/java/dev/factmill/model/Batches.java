package dev.factmill.model;

import dev.factmill.engine.Program;
import dev.factmill.engine.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Batches that are filled by token count, from the shortest sequence to the longest. */
final class Batches {
  private Batches() {}

  /** Each batch has at most {@code maxTokens}, unless a single item has more. */
  static <T> List<List<T>> byLength(List<T> items, ToIntFunction<T> length, int maxTokens) {
    List<T> sorted = items.stream().sorted(Comparator.comparingInt(length)).toList();
    List<List<T>> batches = new ArrayList<>();
    long tokens = 0;
    for (T item : sorted) {
      tokens += length.applyAsInt(item);
      if (batches.isEmpty() || tokens > maxTokens) {
        batches.add(new ArrayList<>());
        tokens = length.applyAsInt(item);
      }
      batches.get(batches.size() - 1).add(item);
    }
    return batches;
  }

  /** The program's row for each sequence, in the order given. */
  static List<float[]> run(Program program, List<Sequence> sequences, int maxTokens) {
    List<Integer> indexes = IntStream.range(0, sequences.size()).boxed().toList();
    float[][] results = new float[sequences.size()][];
    for (List<Integer> batch : byLength(indexes, i -> sequences.get(i).length(), maxTokens)) {
      List<float[]> rows = program.run(batch.stream().map(sequences::get).toList());
      for (int i = 0; i < rows.size(); i++) {
        results[batch.get(i)] = rows.get(i);
      }
    }
    return Arrays.asList(results);
  }
}
