package dev.factmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SummaryTest {
  @Test
  void noChangeIsNotANegativeOne() {
    assertThat(Stream.of(-0.0, -0.04, -0.06, 1.26).map(change -> Summary.signed(change, 1)))
        .containsExactly("+0.0", "+0.0", "-0.1", "+1.3");
  }
}
