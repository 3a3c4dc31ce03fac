package dev.factmill.engine.torch;

import com.sun.jna.Function;
import com.sun.jna.Platform;
import dev.factmill.engine.Device;
import dev.factmill.engine.JavaCpp;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.lang.ref.Reference;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.pytorch.DeviceOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;

/** What holds for the whole process, and small conversions to and from libtorch's types. */
final class Libtorch {
  /** Just under the most to which glibc raises its mmap threshold. */
  private static final long LARGE_BLOCK_BYTES = 31L << 20;

  private Libtorch() {}

  /** Comes before any other use of libtorch. Values that the user has set stand. */
  static synchronized void load() {
    JavaCpp.liftMemoryLimits();
    // OpenMP's idle threads spin for milliseconds, which makes a run of several threads many times
    // slower when another process wants a core. It reads this as it loads, so libc must set it.
    if (Platform.isLinux() && System.getenv("OMP_WAIT_POLICY") == null) {
      Function.getFunction("c", "setenv").invokeInt(new Object[] {"GOMP_SPINCOUNT", "3000", 0});
    }
    // oneDNN generates code for each shape and keeps it, in a cache for the process and another for
    // each thread. Shapes differ from batch to batch, so at their default sizes the caches fill
    // over half a gigabyte and gain nothing.
    torch.set_env("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256", false);
    torch.set_env("LRU_CACHE_CAPACITY", "8", false);
    // glibc hands large blocks back to the system, so that each tensor would fault its pages in
    // anew. Freeing one larger block raises the size from which it does so (see mallopt(3)).
    Pointer.free(Pointer.malloc(LARGE_BLOCK_BYTES));
  }

  /** OpenMP keeps this number for each calling thread. Setting it empties oneDNN's caches. */
  static void limitThreads(int threads) {
    if (torch.get_num_threads() != threads) {
      torch.set_num_threads(threads);
    }
  }

  static ScalarType type(Precision precision) {
    return precision == Precision.BF16 ? ScalarType.BFloat16 : ScalarType.Float;
  }

  static long[] shape(Weight weight) {
    return weight.shape().stream().mapToLong(Long::longValue).toArray();
  }

  static TensorOptions options(ScalarType type, Device device) {
    return new TensorOptions(type).device(new DeviceOptional(device(device)));
  }

  /** The tensor itself if it is there already. */
  static Tensor move(Tensor tensor, Device device) {
    return tensor.to(device(device), tensor.scalar_type());
  }

  /** A tensor on the stored bytes, which the caller must keep reachable. */
  static Tensor view(Weight weight, WeightSource.Values values) {
    ScalarType stored =
        switch (values.format()) {
          case F32 -> ScalarType.Float;
          case F16 -> ScalarType.Half;
          case BF16 -> ScalarType.BFloat16;
        };
    return torch.from_blob(
        new BytePointer(values.bytes()), shape(weight), new TensorOptions(stored));
  }

  /** Fills {@code target}, which has the weight's shape, and returns it. */
  static Tensor fill(Tensor target, Weight weight, WeightSource source) {
    WeightSource.Values values = source.read(weight);
    try {
      return target.copy_(view(weight, values));
    } finally {
      Reference.reachabilityFence(values);
    }
  }

  private static org.bytedeco.pytorch.Device device(Device device) {
    return new org.bytedeco.pytorch.Device(device.toString());
  }
}
