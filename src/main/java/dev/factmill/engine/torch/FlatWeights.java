package dev.factmill.engine.torch;

import dev.factmill.engine.Device;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.ScalarOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** One fp32 number for each number of some weights, end to end in one buffer. Starts as zeros. */
@SuppressWarnings("try") // A PointerScope works by being open.
public final class FlatWeights implements WeightSource, AutoCloseable {
  /** The buffer is padded with zeros to whole rows of this many numbers. */
  private static final int ROW = 1024;

  private final Map<Weight, Long> offsets = new LinkedHashMap<>();
  private final Device device;
  private final Tensor numbers;

  FlatWeights(List<Weight> weights, Device device) {
    this.device = device;
    long size = 0;
    for (Weight weight : weights) {
      offsets.put(weight, size);
      size += weight.size();
    }
    try (PointerScope scope = new PointerScope()) {
      long[] padded = {(size / ROW + 1) * ROW};
      numbers = torch.zeros(padded, Libtorch.options(ScalarType.Float, device)).retainReference();
    }
  }

  /** In their order in the buffer. */
  public List<Weight> weights() {
    return List.copyOf(offsets.keySet());
  }

  public void load(WeightSource source) {
    for (Weight weight : offsets.keySet()) {
      try (PointerScope scope = new PointerScope()) {
        Libtorch.fill(part(weight), weight, source);
      }
    }
  }

  /** Moves each number this share of the way to the source's. */
  void moveTowards(WeightSource source, double share) {
    for (Weight weight : offsets.keySet()) {
      try (PointerScope scope = new PointerScope()) {
        Tensor target = torch.empty_like(part(weight));
        Libtorch.fill(target, weight, source);
        part(weight).lerp_(target, new Scalar(share));
      }
    }
  }

  /** From a GPU a copy; else the buffer's own memory, which is good until {@link #close}. */
  @Override
  public Values read(Weight weight) {
    int bytes = Math.toIntExact(weight.size() * Float.BYTES);
    if (!device.isCuda()) {
      return new Values(Format.F32, pointer(weight).asByteBuffer());
    }
    Values copy = new Values(Format.F32, ByteBuffer.allocateDirect(bytes));
    try (PointerScope scope = new PointerScope()) {
      Libtorch.view(weight, copy).copy_(part(weight));
    }
    return copy;
  }

  boolean has(Weight weight) {
    return offsets.containsKey(weight);
  }

  FloatPointer pointer(Weight weight) {
    try (PointerScope scope = new PointerScope()) {
      return part(weight).data_ptr_float().capacity(weight.size());
    }
  }

  Tensor tensor() {
    return numbers;
  }

  /** Row by row: one fp32 sum of a hundred million squares would lose most of them. */
  double norm() {
    try (PointerScope scope = new PointerScope()) {
      Tensor ofRows = numbers.view(-1, ROW).norm(new ScalarOptional(new Scalar(2)), 1);
      return ofRows.to(ScalarType.Double).norm().item_double();
    }
  }

  private Tensor part(Weight weight) {
    return numbers.narrow(0, offset(weight), weight.size()).view(Libtorch.shape(weight));
  }

  private long offset(Weight weight) {
    return Objects.requireNonNull(offsets.get(weight), weight.name());
  }

  @Override
  public void close() {
    numbers.deallocate();
  }
}
