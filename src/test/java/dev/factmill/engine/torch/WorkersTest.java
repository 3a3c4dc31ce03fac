package dev.factmill.engine.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.model.ChildJvm;
import dev.factmill.model.WorkerThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private static final String HOST = "127.0.0.1";
  private static final Duration PATIENT = Duration.ofSeconds(60);

  @Test
  void threeThreadsGetTheSameSums() throws Exception {
    assertThat(WorkerThreads.run(3, PATIENT, (rank, workers) -> workers.sum(rank, 0.5)))
        .hasSize(3)
        .allSatisfy(sums -> assertThat(sums).containsExactly(3, 1.5));
    assertThat(Workers.alone().sum(2, 3)).containsExactly(2, 3);
  }

  @Test
  void sumsWithAnotherJvmAndFailsWhenItDies() throws IOException, InterruptedException {
    List<Process> children = new ArrayList<>();
    UnaryOperator<String> startChild =
        address -> {
          try {
            children.add(ChildJvm.start(WorkersTest.class, address));
            return address;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try (Workers workers = Workers.connect(0, 2, HOST, PATIENT, startChild)) {
      assertThat(workers.sum(1)).containsExactly(42);
      ChildJvm.assertSucceeds(children.get(0));
      assertThatThrownBy(() -> workers.sum(1)).isInstanceOf(RuntimeException.class);
    }
  }

  public static void main(String[] args) {
    var unused = Workers.connect(1, 2, HOST, PATIENT, own -> args[0]).sum(41);
    Runtime.getRuntime().halt(0);
  }

  @Test
  void aSumGivesUpOnASilentWorker() throws Exception {
    CountDownLatch gaveUp = new CountDownLatch(1);
    WorkerThreads.run(
        2,
        Duration.ofSeconds(3),
        (rank, workers) -> {
          if (rank == 0) {
            assertThatThrownBy(() -> workers.sum(1)).hasMessageContaining("Timed out");
            gaveUp.countDown();
          }
          return gaveUp.await(60, TimeUnit.SECONDS);
        });
  }

  @Test
  @SuppressWarnings("AddressSelection") // Numbers, not names.
  void listensOnTheGivenAddressAloneAndGivesUpOnAWorkerThatNeverComes() {
    UnaryOperator<String> check =
        address -> {
          int port = Integer.parseInt(address.substring(HOST.length() + 1));
          // Another loopback address could not have the port if the store held it on all.
          assertThatCode(
                  () -> new ServerSocket(port, 1, InetAddress.getByName("127.0.0.2")).close())
              .doesNotThrowAnyException();
          assertThatThrownBy(() -> new ServerSocket(port, 1, InetAddress.getByName(HOST)).close())
              .isInstanceOf(BindException.class);
          return address;
        };
    assertThatThrownBy(() -> Workers.connect(0, 2, HOST, Duration.ofSeconds(1), check))
        .isInstanceOf(RuntimeException.class)
        .hasMessageContaining("timeout");
  }
}
