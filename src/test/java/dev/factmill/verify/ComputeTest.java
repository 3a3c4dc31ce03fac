package dev.factmill.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.engine.Device;
import dev.factmill.model.EngineName;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComputeTest {
  @ParameterizedTest
  @CsvSource({
    // jar's CUDA, master, GPUs a task, engine, device, then what is chosen
    ",         local, 0,    auto,     auto,   TORCH,    cpu",
    ",         yarn,  1,    samediff, cpu,    SAMEDIFF, cpu",
    "TORCH,    yarn,  1,    auto,     auto,   TORCH,    assigned",
    "TORCH,    local, 0,    auto,     cuda:1, TORCH,    cuda:1",
    "TORCH,    yarn,  0,    samediff, auto,   SAMEDIFF, cpu",
    "SAMEDIFF, yarn,  0.25, auto,     auto,   SAMEDIFF, assigned",
    "SAMEDIFF, local, 0,    torch,    auto,   TORCH,    cpu"
  })
  void chooses(
      EngineName cuda,
      String master,
      String gpus,
      String engine,
      String device,
      EngineName chosen,
      String where) {
    Compute compute = compute(cuda, master, gpus, engine, device);
    assertThat(compute.engine()).isEqualTo(chosen);
    assertThat(Objects.toString(compute.device(), "assigned")).isEqualTo(where);
  }

  @ParameterizedTest
  @CsvSource({
    ",         yarn,  1, auto,     auto,   -Pgpu-torch",
    ",         local, 0, samediff, cuda:0, -Pgpu-samediff",
    "SAMEDIFF, yarn,  1, torch,    auto,   -Pgpu-torch",
    "SAMEDIFF, yarn,  1, auto,     cpu,    for GPUs only",
    "TORCH,    yarn,  0, auto,     auto,   no GPU is assigned",
    "TORCH,    local, 1, auto,     gpu,    no GPU is assigned",
    "TORCH,    local, 0, auto,     tpu,    device must be"
  })
  void neverFallsBack(
      EngineName cuda, String master, String gpus, String engine, String device, String message) {
    assertThatThrownBy(() -> compute(cuda, master, gpus, engine, device))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aTaskNeedsOneNumberedGpu() {
    assertThat(Compute.assignedGpu(gpus("3"))).isEqualTo(Device.cuda(3));
    assertThatThrownBy(() -> Compute.assignedGpu(Map.of())).hasMessageContaining("assigned it []");
    assertThatThrownBy(() -> Compute.assignedGpu(gpus("0", "1"))).hasMessageContaining("[0, 1]");
    assertThatThrownBy(() -> Compute.assignedGpu(gpus("GPU-5e"))).hasMessageContaining("[GPU-5e]");
  }

  private static Map<String, ResourceInformation> gpus(String... addresses) {
    return Map.of("gpu", new ResourceInformation("gpu", addresses));
  }

  private static Compute compute(
      EngineName cuda, String master, String gpus, String engine, String device) {
    return Compute.from(
        Settings.defaults().with("engine", engine).with("device", device).with("precision", "fp32"),
        new SparkConf(false).setMaster(master).set("spark.task.resource.gpu.amount", gpus),
        Optional.ofNullable(cuda));
  }
}
