package dev.factmill.engine.torch;

import dev.factmill.engine.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;

/** Sequences laid end to end: a tensor of theirs is [tokens, width], or [sequences, width]. */
final class PackedBatch {
  /** Neighbours of one length, which are a dense [count, length, width] and need no mask. */
  record Group(int firstSequence, int firstToken, int count, int length) {}

  private final List<Sequence> sequences;
  private final List<Group> groups = new ArrayList<>();

  /** The row at which each sequence starts. */
  private final long[] starts;

  private final int tokens;

  PackedBatch(List<Sequence> sequences) {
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

  List<Group> groups() {
    return groups;
  }

  /** [sequences] */
  Tensor starts() {
    return Tensor.create(starts);
  }

  /** [tokens] */
  Tensor input(String name) {
    long[] packed = new long[tokens];
    for (int i = 0; i < starts.length; i++) {
      long[] ids = sequences.get(i).input(name);
      System.arraycopy(ids, 0, packed, (int) starts[i], ids.length);
    }
    return Tensor.create(packed);
  }
}
