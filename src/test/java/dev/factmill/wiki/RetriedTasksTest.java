package dev.factmill.wiki;

import static dev.factmill.wiki.dump.TestDumps.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot.Counts;
import dev.factmill.wiki.dump.TestDumps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetriedTasksTest {
  private static final AtomicInteger FAILURES = new AtomicInteger();

  /** Fails the first attempt of every task, after it has done all its work. */
  public static final class FailOnce implements SparkPlugin, ExecutorPlugin {
    @Override
    public DriverPlugin driverPlugin() {
      return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
      return this;
    }

    @Override
    public void onTaskStart() {
      TaskCompletionListener fail =
          task -> {
            if (task.attemptNumber() == 0) {
              FAILURES.incrementAndGet();
              throw new IllegalStateException("the first attempt fails");
            }
          };
      TaskContext.get().addTaskCompletionListener(fail);
    }
  }

  @Test
  void countsAndRowsAreExact(@TempDir Path folder) throws IOException {
    String[] pages = new String[20];
    Arrays.setAll(pages, i -> page(i, "P" + i, i < 5 ? "#REDIRECT [[P9]]" : "See [[P1]]."));
    Path dump = Files.writeString(folder.resolve("dump.xml"), TestDumps.export("en", pages));
    Map<String, String> flaky =
        Map.of("spark.master", "local[2,2]", "spark.plugins", FailOnce.class.getName());
    Sparks.stop();
    flaky.forEach(System::setProperty);
    try {
      Parsed parsed =
          Parsed.of(TestDumps.open(dump), folder.resolve("wiki"), "parse.max-split-size", "2000");
      assertThat(FAILURES).hasPositiveValue();
      assertThat(parsed.counts()).isEqualTo(new Counts(20, 15, 5, 0, 0, 0, 0, 15));
      assertThat(parsed.rows(Table.SENTENCES)).hasSize(15);
      assertThat(parsed.rows(Table.LINKS)).hasSize(15).allMatch(row -> row.endsWith("|P9|P1"));
    } finally {
      Sparks.stop();
      flaky.keySet().forEach(System::clearProperty);
    }
  }
}
