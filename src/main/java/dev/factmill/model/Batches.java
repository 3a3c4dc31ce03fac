package dev.factmill.model;

import dev.factmill.engine.Program;
import dev.factmill.engine.Sequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Batches that are filled by token count, from the shortest sequence to the longest.
 *
 * @param lanes see {@link dev.factmill.engine.Engine#lanes}
 */
record Batches(int maxTokens, int lanes) {
  /** In a smaller batch, going through the weights takes much of the time. */
  private static final int FEWEST_TOKENS_OF_A_LANE = 256;

  /** For training, whose memory goes by the tokens of all the lanes together. */
  static Batches sharing(int tokens, int lanes) {
    return new Batches(Math.max(tokens / lanes, Math.min(tokens, FEWEST_TOKENS_OF_A_LANE)), lanes);
  }

  /**
   * Each batch has about {@code maxTokens} at most, unless a single item has more. Those that an
   * engine's lanes run side by side are of one size, so that they end together.
   */
  <T> List<List<T>> of(List<T> items, ToIntFunction<T> length) {
    return rounds(items, length).stream().flatMap(round -> deal(round, length).stream()).toList();
  }

  /**
   * How many batches of these sizes may run side by side. Fewer than the lanes where rows are so
   * long, or so joined, that the batches are well over {@code maxTokens}.
   */
  int atOnce(List<Integer> tokens) {
    long room = 3L * maxTokens * lanes / 2;
    int fitting = 0;
    for (int batch : tokens.stream().sorted(Comparator.reverseOrder()).limit(lanes).toList()) {
      room -= batch;
      if (room >= 0) {
        fitting++;
      }
    }
    return Math.max(1, fitting);
  }

  private <T> List<List<T>> rounds(List<T> items, ToIntFunction<T> length) {
    List<T> sorted = items.stream().sorted(Comparator.comparingInt(length)).toList();
    List<List<T>> batches = new ArrayList<>();
    long tokens = 0;
    for (T item : sorted) {
      tokens += length.applyAsInt(item);
      if (batches.isEmpty() || tokens > (long) maxTokens * lanes) {
        batches.add(new ArrayList<>());
        tokens = length.applyAsInt(item);
      }
      batches.get(batches.size() - 1).add(item);
    }
    return batches;
  }

  /** From the longest down, each to the batch that has least so far. */
  private <T> List<List<T>> deal(List<T> sorted, ToIntFunction<T> length) {
    long[] tokens = new long[Math.min(lanes, sorted.size())];
    List<List<T>> batches = Stream.<List<T>>generate(ArrayList::new).limit(tokens.length).toList();
    for (int i = sorted.size() - 1; i >= 0; i--) {
      int least = ArrayUtils.indexOf(tokens, NumberUtils.min(tokens));
      batches.get(least).add(sorted.get(i));
      tokens[least] += length.applyAsInt(sorted.get(i));
    }
    batches.forEach(Collections::reverse);
    return batches;
  }

  /** The program's row for each sequence, in the order given. */
  List<float[]> run(Program program, List<Sequence> sequences) {
    List<Integer> indexes = IntStream.range(0, sequences.size()).boxed().toList();
    float[][] results = new float[sequences.size()][];
    List<List<Integer>> batches = of(indexes, i -> sequences.get(i).length());
    Iterator<float[]> rows =
        program
            .runAll(batches.stream().map(b -> b.stream().map(sequences::get).toList()).toList())
            .stream()
            .flatMap(List::stream)
            .iterator();
    batches.forEach(batch -> batch.forEach(index -> results[index] = rows.next()));
    return Arrays.asList(results);
  }
}
