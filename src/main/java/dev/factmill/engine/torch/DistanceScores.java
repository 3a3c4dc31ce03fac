package dev.factmill.engine.torch;

import dev.factmill.engine.Distances;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.LongOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** What {@link Distances} add to the attention scores of sequences of one length. */
final class DistanceScores {
  private final Term ofQueries;
  private final Term ofKeys;

  /**
   * @param query [count, heads, queries, d]
   * @param key [count, heads, keys, d]
   * @param tables the distances' queries and keys, with or without their {@link
   *     Distances#unreadRows}
   */
  DistanceScores(
      Distances distances, Tensor query, Tensor key, List<Tensor> tables, PackedBatch batch) {
    int queries = (int) query.size(2);
    int keys = (int) key.size(2);
    Scalar absent = new Scalar(distances.buckets() - tables.get(0).size(0) / 2);
    Tensor keyRows = batch.tensor(distances.keyRows(queries, keys)).sub_(absent);
    Tensor queryRows = batch.tensor(distances.queryRows(queries, keys)).sub_(absent);
    ofQueries = new Term(query, tables.get(1), keyRows);
    ofKeys = new Term(key, tables.get(0), queryRows);
  }

  /** [count, heads, queries, keys] */
  Tensor sum() {
    // To copy a transpose and add it is three times as fast as to add it where it lies.
    Tensor byKey = shifted(ofKeys.products()).transpose(2, 3).contiguous();
    return shifted(ofQueries.products()).add(byKey);
  }

  /** Frees the products at once: they are twice the size of the scores. */
  @SuppressWarnings("try") // A PointerScope works by being open.
  void addTo(Tensor scores) {
    try (PointerScope temporaries = new PointerScope()) {
      scores.add_(sum());
    }
  }

  /** Adds to the gradients of the query, the key and the two tables, given that of the sum. */
  void backward(Tensor ofSum, Tensor ofQuery, Tensor ofKey, List<Tensor> ofTables) {
    ofQueries.backward(ofSum, ofQuery, ofTables.get(1));
    ofKeys.backward(ofSum.transpose(2, 3), ofKey, ofTables.get(0));
  }

  /** A view of [..., n, n + others] as [..., n, others], in which row i starts at n - 1 - i. */
  private static Tensor shifted(Tensor products) {
    long n = products.size(2);
    long places = products.size(3);
    return products.as_strided(
        new long[] {products.size(0), products.size(1), n, places - n},
        new long[] {products.stride(0), products.stride(1), places - 1, 1},
        new LongOptional(n - 1));
  }

  /** Each token of {@code x} against a table's rows for every distance that occurs. */
  private record Term(Tensor x, Tensor table, Tensor rows) {
    /** [count, heads, tokens, places] */
    Tensor products() {
      return x.matmul(heads().transpose(1, 2));
    }

    void backward(Tensor ofShifted, Tensor ofX, Tensor ofTable) {
      long places = rows.size(0);
      Tensor ofProducts =
          torch.zeros(new long[] {x.size(0), x.size(1), x.size(2), places}, x.options());
      shifted(ofProducts).copy_(ofShifted);
      ofX.add_(ofProducts.matmul(heads()));
      Tensor ofHeads = ofProducts.transpose(2, 3).matmul(x).to(ofTable.scalar_type()).sum(0);
      ofTable.index_add_(0, rows, ofHeads.transpose(0, 1).reshape(places, -1));
    }

    /** [heads, places, d] */
    private Tensor heads() {
      return table
          .index_select(0, rows)
          .view(-1, x.size(1), x.size(3))
          .transpose(0, 1)
          .contiguous();
    }
  }
}
