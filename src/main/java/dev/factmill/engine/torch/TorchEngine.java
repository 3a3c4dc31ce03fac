package dev.factmill.engine.torch;

import dev.factmill.engine.Backprop;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Parameters;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Program;
import dev.factmill.engine.WeightSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs graphs on libtorch. Its native libraries load with the first {@link #compile}. */
public final class TorchEngine implements Engine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");
  private static final Pattern BF16_FLAG = Pattern.compile("\\b(avx512_bf16|amx_bf16)\\b");
  private static final Pattern ISA_WITH_BF16 =
      Pattern.compile(
          "|ALL|DEFAULT|AVX10.*|AVX512_CORE_(BF16|FP16|AMX.*)", Pattern.CASE_INSENSITIVE);

  static {
    // JavaCPP's limits follow the size of the heap, which says nothing about a model, and it reads
    // the process's size at every allocation to check them. Zero turns them off.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxBytes", "0");
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
  }

  private final Precision precision;
  private final int threads;
  private final boolean allowOneDnn;

  /**
   * Each run uses {@code threads} cores. One run a core, of one thread each, does the most work.
   */
  public TorchEngine(Precision precision, int threads, Device device) {
    this(precision, threads, true);
  }

  TorchEngine(Precision precision, int threads, boolean allowOneDnn) {
    this.precision = precision;
    this.threads = threads;
    this.allowOneDnn = allowOneDnn;
  }

  /** BF16 where this processor has instructions for it and oneDNN may use them. Loads nothing. */
  public static Precision fastestPrecision() {
    if (!Files.isReadable(CPU_INFO)) {
      return Precision.FP32;
    }
    try (Stream<String> lines = Files.lines(CPU_INFO)) {
      String flags = lines.filter(line -> line.startsWith("flags")).findFirst().orElse("");
      return fastestPrecision(flags, System.getenv());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Precision fastestPrecision(String cpuFlags, Map<String, String> environment) {
    String limit =
        environment.getOrDefault(
            "ONEDNN_MAX_CPU_ISA", environment.getOrDefault("DNNL_MAX_CPU_ISA", ""));
    return BF16_FLAG.matcher(cpuFlags).find() && ISA_WITH_BF16.matcher(limit).matches()
        ? Precision.BF16
        : Precision.FP32;
  }

  @Override
  public Backprop differentiate(Graph graph, Parameters parameters) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Program compile(Graph graph, WeightSource weights) {
    return new TorchProgram(graph, new Kernels(weights, precision, allowOneDnn), threads);
  }
}
