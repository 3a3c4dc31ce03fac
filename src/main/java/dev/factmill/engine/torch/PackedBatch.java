package dev.factmill.engine.torch;

import dev.factmill.engine.Cells;
import dev.factmill.engine.Device;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.jspecify.annotations.Nullable;

/** Sequences laid end to end: a tensor of theirs is [tokens, width], or [sequences, width]. */
final class PackedBatch {
  /** Neighbours of one length, which are a dense [count, length, width] and need no mask. */
  record Group(int firstSequence, int firstToken, int count, int length) {
    /** A view of the group's rows as [count, heads, rows of a sequence, d]. */
    Tensor heads(Tensor packed, Value like, int heads) {
      long first = like.perToken() ? firstToken : firstSequence;
      long each = like.perToken() ? length : 1;
      return packed
          .narrow(0, first, count * each)
          .view(count, each, heads, like.width() / heads)
          .transpose(1, 2);
    }
  }

  private final List<Sequence> sequences;
  private final List<Group> groups = new ArrayList<>();

  /** The row at which each sequence starts. */
  private final long[] starts;

  private final int tokens;
  private final Device device;

  private @Nullable Value latestOf;
  private @Nullable Tensor latest;

  PackedBatch(List<Sequence> sequences, Device device) {
    this.device = device;
    this.sequences = sequences;
    this.starts = new long[sequences.size()];
    int row = 0;
    int first = 0;
    for (int i = 0; i < starts.length; i++) {
      int length = sequences.get(i).length();
      starts[i] = row;
      row += length;
      if (i + 1 == starts.length || sequences.get(i + 1).length() != length) {
        groups.add(new Group(first, (int) starts[first], i + 1 - first, length));
        first = i + 1;
      }
    }
    this.tokens = row;
  }

  int size() {
    return starts.length;
  }

  int longest() {
    return groups.stream().mapToInt(Group::length).max().orElseThrow();
  }

  List<Group> groups() {
    return groups;
  }

  /** [sequences] */
  Tensor starts() {
    return tensor(starts);
  }

  /** [tokens] */
  Tensor input(String name) {
    long[] packed = new long[tokens];
    for (int i = 0; i < starts.length; i++) {
      long[] ids = sequences.get(i).input(name);
      System.arraycopy(ids, 0, packed, (int) starts[i], ids.length);
    }
    return tensor(packed);
  }

  /** [tokens, width] in fp32: for each token, the sum of its rows in the tables, by input. */
  Tensor sumOfRows(Map<String, Tensor> tables) {
    return tables.entrySet().stream()
        .map(table -> table.getValue().index_select(0, input(table.getKey())).to(ScalarType.Float))
        .reduce(Tensor::add_)
        .orElseThrow();
  }

  /** [sequences × longest]: the row of each place in a padded batch. Padding repeats row 0. */
  Tensor paddedRows() {
    return tensor(places()).clamp_min(new Scalar(0));
  }

  /** [sequences × longest]: whether each place in a padded batch holds a token. */
  Tensor realTokens() {
    return tensor(places()).ge(new Scalar(0));
  }

  Cells cells(Cells.Source source) {
    return source.of(sequences, tokens);
  }

  Tensor tensor(float[] numbers) {
    return Libtorch.move(Tensor.create(numbers), device);
  }

  /** Another form of a value, made once for the blocks in a row that read it. */
  Tensor latest(Value value, Supplier<Tensor> form) {
    if (latest == null || !value.equals(latestOf)) {
      close();
      latest = new Tensor(form.get()).retainReference();
      latestOf = value;
    }
    return latest;
  }

  /** Frees what {@link #latest} keeps. */
  void close() {
    if (latest != null) {
      latest.deallocate();
      latest = null;
    }
  }

  Tensor tensor(long[] numbers) {
    return Libtorch.move(Tensor.create(numbers), device);
  }

  Tensor tensor(int[] numbers) {
    return tensor(Arrays.stream(numbers).asLongStream().toArray());
  }

  private long[] places() {
    int longest = longest();
    long[] rows = new long[size() * longest];
    for (int i = 0; i < size(); i++) {
      int length = sequences.get(i).length();
      for (int position = 0; position < longest; position++) {
        rows[i * longest + position] = position < length ? starts[i] + position : -1;
      }
    }
    return rows;
  }
}
