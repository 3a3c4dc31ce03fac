package dev.factmill.engine.samediff;

import dev.factmill.engine.Example;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.autodiff.listeners.At;
import org.nd4j.autodiff.listeners.Operation;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.internal.InferenceSession;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Runs a recording, for one thread at a time: SameDiff's operations hold state as they run. */
final class Session extends InferenceSession implements AutoCloseable {
  /** A run's outputs, valid until its reader returns. */
  record Results(INDArray result, Map<String, INDArray> arrays) {
    /** Of the recording's result. */
    List<float[]> rows() {
      FloatBuffer numbers = Buffers.read(result).asBuffer();
      List<float[]> rows = new ArrayList<>();
      while (numbers.hasRemaining()) {
        float[] row = new float[result.columns()];
        numbers.get(row);
        rows.add(row);
      }
      return rows;
    }

    FloatPointer numbers(SDVariable wanted) {
      return Buffers.read(Objects.requireNonNull(arrays.get(wanted.name())));
    }
  }

  private final Buffers buffers = new Buffers();
  private final Feeds feeds;
  private final List<String> outputs;

  /** It computes the recording's result, and whatever else is {@code wanted}. */
  Session(Recording recording, List<SDVariable> wanted) {
    super(recording.result().getSameDiff());
    setMmgr(buffers);
    feeds = recording.feeds();
    outputs = new ArrayList<>(List.of(recording.result().name()));
    wanted.forEach(variable -> outputs.add(variable.name()));
  }

  <T> T run(Batch batch, List<Example> examples, Function<Results, T> reader) {
    try {
      Map<String, INDArray> fed = feeds.fill(new Feeds.Run(batch, examples, buffers));
      At at = At.defaultAt(Operation.INFERENCE);
      Map<String, INDArray> arrays = output(outputs, fed, null, List.of(), List.of(), at);
      return reader.apply(new Results(Objects.requireNonNull(arrays.get(outputs.get(0))), arrays));
    } finally {
      // SameDiff never empties these.
      freedArrays.clear();
      nodeValueOutputs.clear();
      buffers.reclaim();
    }
  }

  @Override
  public void close() {
    buffers.close();
  }
}
