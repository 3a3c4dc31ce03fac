package dev.factmill.engine.torch;

import dev.factmill.base.InputException;
import dev.factmill.engine.Backprop;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Program;
import dev.factmill.engine.Ranges;
import dev.factmill.engine.Sequence;
import dev.factmill.engine.WeightSource;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.openblas.presets.openblas_nolapack;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;

/** Runs graphs on libtorch. Its native libraries load with the first instance. */
public final class TorchEngine implements Engine {
  private final Setup setup;

  /**
   * On a CPU each call uses up to {@code threads} cores, as so many {@link #lanes}.
   *
   * @throws InputException if the device is a GPU that is absent or cannot be used
   */
  public TorchEngine(Precision precision, int threads, Device device) {
    this(
        new Setup(
            precision,
            threads,
            device,
            device.isCuda() ? Attention.FUSED : Attention.MATMULS,
            !device.isCuda()));
  }

  TorchEngine(Setup setup) {
    this.setup = setup;
    Libtorch.load();
    openblas_nolapack.blas_set_num_threads(setup.threads());
    if (setup.device().isCuda()) {
      requireGpu(setup.device(), setup.precision());
    }
  }

  /** Spares the first instance the wait. */
  public static void loadLibraries() {
    Libtorch.load();
  }

  @SuppressWarnings("try") // A PointerScope works by being open.
  private static void requireGpu(Device device, Precision precision) {
    String asked = "the GPU " + device + " was asked for, but ";
    if (!torch.getCUDAHooks().hasCUDART()) {
      throw new InputException(
          asked
              + "libtorch has loaded for CPUs only; it needs a jar built with -Pgpu-torch, and"
              + " CUDA 13.1, cuDNN 9 and NCCL 2 on the library path");
    }
    int count = torch.cuda_device_count();
    if (device.index() >= count) {
      throw new InputException(
          asked + "libtorch finds " + count + " here; check the driver and CUDA_VISIBLE_DEVICES");
    }
    // Only running a kernel shows that there is one for this card, driver and precision.
    try (PointerScope scope = new PointerScope()) {
      Tensor ones =
          torch.ones(new long[] {8, 8}, Libtorch.options(Libtorch.type(precision), device));
      ones.mm(ones).sum().item_double();
    } catch (RuntimeException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new InputException(asked + "libtorch cannot run " + precision + " on it: " + cause, e);
    }
  }

  /** On a GPU, BF16 from compute capability 8.0 on. */
  public static Precision fastestPrecision(Device device) {
    if (!device.isCuda()) {
      return Processor.current().hasBf16() ? Precision.BF16 : Precision.FP32;
    }
    Libtorch.load();
    requireGpu(device, Precision.FP32);
    boolean ampere = torch.getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8();
    return ampere ? Precision.BF16 : Precision.FP32;
  }

  @Override
  public Backprop differentiate(Graph graph, Parameters parameters) {
    Libtorch.limitThreads(setup.threads());
    return new TorchBackprop(graph, parameters, setup);
  }

  @Override
  public int lanes() {
    return setup.lanes();
  }

  @Override
  public Device parameterDevice() {
    return setup.device();
  }

  @Override
  public Program compile(Graph graph, WeightSource weights) {
    return program(graph, weights, null);
  }

  /** For CPUs: the linear layers over tokens run in int8, with scales from {@link #observe}. */
  public Program compileInt8(Graph graph, WeightSource weights, Ranges ranges) {
    return program(graph, weights, ranges);
  }

  public Ranges observe(Graph graph, WeightSource weights, List<Sequence> batch) {
    try (TorchProgram program = program(graph, weights, null)) {
      return program.observe(batch);
    }
  }

  private TorchProgram program(Graph graph, WeightSource weights, @Nullable Ranges ranges) {
    Libtorch.limitThreads(setup.threads());
    return new TorchProgram(graph, weights, setup, ranges);
  }
}
