package dev.factmill.engine.torch;

import static dev.factmill.engine.Precision.FP32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import dev.factmill.engine.Device;
import dev.factmill.engine.Engine;
import dev.factmill.engine.Precision;
import dev.factmill.model.Expected;
import dev.factmill.model.TinyTraining;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ThreadUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TorchEngineTest {
  @Test
  void noMoreLanesRunThanTheCallerHasRoomFor() {
    Libtorch.load();
    Setup setup = new Setup(Precision.FP32, 8, Device.CPU, Attention.MATMULS, true);
    AtomicInteger running = new AtomicInteger();

    List<Integer> together =
        Lanes.map(
            setup,
            2,
            8,
            job -> {
              int seen = running.incrementAndGet();
              ThreadUtils.sleepQuietly(Duration.ofMillis(20));
              running.decrementAndGet();
              return seen;
            });

    assertThat(together).hasSize(8).allMatch(seen -> seen <= 2);
  }

  @ParameterizedTest
  @CsvSource({
    "FP32, true, 1e-5", "FP32, false, 1e-5",
    "BF16, true, 0.08", "BF16, false, 0.08"
  })
  void agreesWithTransformersWithAndWithoutOneDnn(Precision precision, boolean oneDnn, float bound)
      throws IOException {
    for (String modelType : new String[] {"bert", "roberta", "xlm-roberta", "deberta-v2"}) {
      Expected.tiny(modelType)
          .assertLogitsWithin(
              bound,
              new TorchEngine(new Setup(precision, 1, Device.CPU, Attention.MATMULS, oneDnn)));
    }
  }

  /** The path that GPUs take, as far as a CPU can run it. */
  @ParameterizedTest
  @CsvSource({"FP32, 1e-5", "BF16, 0.08"})
  void fusedAttentionAgreesWithTransformers(Precision precision, float bound) throws IOException {
    Engine engine = new TorchEngine(new Setup(precision, 1, Device.CPU, Attention.FUSED, false));
    Expected.tiny("bert").assertLogitsWithin(bound, engine);
    Expected.tiny("deberta-v2").assertLogitsWithin(bound, engine);
  }

  @ParameterizedTest
  @CsvSource({
    "FP32, FUSED, 1e-4",
    "BF16, FUSED, 0.15",
    "FP32, MATMULS, 1e-4",
    "BF16, MATMULS, 0.15"
  })
  void gradientsAgreeWithPyTorch(Precision precision, Attention attention, float share) {
    Engine engine = new TorchEngine(new Setup(precision, 4, Device.CPU, attention, false));
    new TinyTraining("bert").assertGradientsWithin(share, engine);
    new TinyTraining("deberta-v2").assertGradientsWithin(share, engine);
  }

  @Test
  void anAbsentGpuIsAnError() {
    assertThatThrownBy(() -> new TorchEngine(FP32, 1, Device.cuda(99)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("the GPU cuda:99 was asked for, but ");
  }

  @Test
  void choosesBf16OnlyWhereItIsFast() {
    String able = "flags : avx2 avx512f avx512_bf16 clzero";
    assertThat(Processor.of(able, Map.of()).hasBf16()).isTrue();
    assertThat(Processor.of("flags : avx2 avx512f", Map.of()).hasBf16()).isFalse();
    assertThat(Processor.of(able, Map.of("ONEDNN_MAX_CPU_ISA", "avx512_core_amx")).hasBf16())
        .isTrue();
    assertThat(Processor.of(able, Map.of("ONEDNN_MAX_CPU_ISA", "AVX512_CORE_VNNI")).hasBf16())
        .isFalse();
    assertThat(Processor.of(able, Map.of("DNNL_MAX_CPU_ISA", "AVX2")).hasBf16()).isFalse();
  }
}
