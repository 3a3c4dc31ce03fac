package dev.factmill.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DropoutMasksTest {
  private static final int WIDTH = 768;
  private static final int ROWS = 1000;
  private static final double RATE = 0.1;

  /** Each differs from the first in one of seed, block and position. */
  @ParameterizedTest
  @CsvSource({"1, 0, 0", "0, 1, 0", "0, 0, 1"})
  void masksDropAtTheRateKeepTheMeanAndAreIndependent(long seed, int site, int shift) {
    float[] noise = DropoutMasks.noise(RATE, WIDTH);
    double sum = 0;
    double both = 0;
    for (int position = 0; position < ROWS; position++) {
      int first = start(0, 0, position);
      int second = start(seed, site, position + shift);
      for (int i = 0; i < WIDTH; i++) {
        sum += noise[first + i];
        both += noise[first + i] == 0 && noise[second + i] == 0 ? 1 : 0;
      }
    }
    assertThat(sum / ROWS / WIDTH).isCloseTo(1, within(0.005));
    assertThat(both / ROWS / WIDTH).isCloseTo(RATE * RATE, within(0.001));
  }

  private static int start(long seed, int site, int position) {
    Example example = new Example(new Sequence(Map.of("ids", new long[1])), new float[2], seed);
    Block.Dropout block = new Block.Dropout(new Value(0, WIDTH, true, false), RATE, site);
    return DropoutMasks.start(example, block, position);
  }
}
