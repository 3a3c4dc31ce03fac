package dev.factmill.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class PerExecutorTest {
  private static final PerExecutor<AutoCloseable> MODELS = new PerExecutor<>();
  private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

  @Test
  void whatATaskUsesInTurnStaysOpenUntilALaterTaskNeedsItsPlace() {
    useInOneTask("a", "b", "a", "b");
    useInOneTask("b");
    assertThat(EVENTS).containsExactly("open a", "open b");

    useInOneTask("c");
    assertThat(EVENTS.subList(2, EVENTS.size()))
        .containsExactlyInAnyOrder("close a", "close b", "open c");
  }

  private static void useInOneTask(String... names) {
    Sparks.context()
        .parallelize(List.of(names), 1)
        .foreach(name -> MODELS.use(name, () -> open(name), model -> name));
  }

  private static AutoCloseable open(String name) {
    EVENTS.add("open " + name);
    return () -> EVENTS.add("close " + name);
  }
}
