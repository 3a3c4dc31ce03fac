package dev.factmill.engine.samediff;

import dev.factmill.base.InputException;
import dev.factmill.engine.Device;
import dev.factmill.engine.JavaCpp;
import java.util.ServiceLoader;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.bytedeco.openblas.presets.openblas_nolapack;
import org.nd4j.common.config.ND4JSystemProperties;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.factory.Nd4jBackend;
import org.nd4j.nativeblas.NativeOps;
import org.nd4j.nativeblas.NativeOpsHolder;

/** ND4J's process-wide state. A jar holds one backend: the CPU's or CUDA's. */
record Backend(int threads, Device device) {
  /** ND4J's CUDA binary has no code for compute capabilities after 8.x. */
  private static final int NEWEST_MAJOR = 8;

  static {
    JavaCpp.liftMemoryLimits();
    System.getProperties().putIfAbsent(ND4JSystemProperties.LOG_INITIALIZATION, "false");
    // It would advise its AVX build, but oneDNN does the work, and picks its own kernels.
    System.getProperties().putIfAbsent(ND4JSystemProperties.ND4J_IGNORE_AVX, "true");
  }

  void start() {
    if (device.isCuda()) {
      requireGpu();
    }
    Nd4j.getMemoryManager().togglePeriodicGc(false);
    // Matrix products get the cores. ND4J's own threads spin as they wait, and so do theirs: on a
    // busy machine, two pools together were three times slower than one.
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    // Made now, since its making would later hand OpenBLAS every core.
    Nd4j.factory().blas();
    openblas_nolapack.blas_set_num_threads(threads);
    bindThread();
  }

  /** CUDA keeps its device, and OpenMP its number of threads, for each calling thread. */
  void bindThread() {
    if (!device.isCuda()) {
      nativeOps().setOmpNumThreads(threads);
    } else if (nativeOps().getDevice() != device.index()) {
      Nd4j.getAffinityManager().unsafeSetDevice(device.index());
    }
  }

  private void requireGpu() {
    try {
      // Asked first, since ND4J's own start prints a stack trace and hides the cause.
      ServiceLoader.load(Nd4jBackend.class).forEach(Nd4jBackend::canRun);
    } catch (RuntimeException | LinkageError e) {
      throw new InputException(
          "samediff cannot use %s; it needs an NVIDIA GPU, its driver and CUDA 11.6's libraries: %s"
              .formatted(device, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
    if (Nd4j.getEnvironment().isCPU()) {
      throw new InputException(
          "samediff cannot use %s: this jar has no CUDA for it; build with -Pgpu-samediff"
              .formatted(device));
    }
    int count = nativeOps().getAvailableDevices();
    if (device.index() >= count) {
      throw new InputException("there is no %s: CUDA sees %d GPUs".formatted(device, count));
    }
    int major = nativeOps().getDeviceMajor(device.index());
    if (major > NEWEST_MAJOR) {
      throw new InputException(
          "%s (%s, compute capability %d) is too new for samediff; build with -Pgpu-torch"
              .formatted(device, nativeOps().getDeviceName(device.index()), major));
    }
  }

  private static NativeOps nativeOps() {
    return NativeOpsHolder.getInstance().getDeviceNativeOps();
  }
}
