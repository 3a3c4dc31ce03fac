package dev.factmill.wiki.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unpacks what Commons Compress packed. */
class Bzip2DecoderTest {
  @Property(tries = 60, seed = "1")
  void unpacksAnyAlphabetAndRuns(
      @ForAll long seed,
      @ForAll @IntRange(max = 250_000) int size,
      @ForAll @IntRange(min = 1, max = 256) int alphabet,
      @ForAll @IntRange(min = 1, max = 300) int longestRun)
      throws IOException {
    Random random = new Random(seed);
    byte[] plain = new byte[size];
    for (int at = 0; at < size; ) {
      int end = Math.min(size, at + 1 + random.nextInt(random.nextBoolean() ? 1 : longestRun));
      // Skewed, so that some codes are long.
      Arrays.fill(plain, at, end, (byte) (alphabet * Math.pow(random.nextDouble(), 6)));
      at = end;
    }
    assertThat(unpack(TestDumps.bzip2(plain))).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "ab", "aaaab", "tide and time "})
  void unpacksPeriodicText(String period) throws IOException {
    for (int repeats : new int[] {1, 4, 5, 255, 256, 6000}) {
      byte[] plain = period.repeat(repeats).getBytes(UTF_8);
      assertThat(unpack(TestDumps.bzip2(plain))).isEqualTo(plain);
    }
  }

  @Test
  void unpacksTheLargestBlocks() throws IOException {
    byte[] plain = new byte[5_000_000];
    new Random(1).nextBytes(plain);
    Arrays.fill(plain, 1_000_000, 2_200_000, (byte) 0);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(packed, 9)) {
      out.write(plain);
    }
    assertThat(Arrays.mismatch(unpack(packed.toByteArray()), plain)).isEqualTo(-1);
  }

  @Test
  void passesOverDataThatLooksLikeAMarker() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write("1AY&SY is how a block starts".getBytes(UTF_8));
    file.write(TestDumps.bzip2("tide"));
    try (Decoder decoder = new Bzip2Decoder(new ByteArrayInputStream(file.toByteArray()), 9, 99)) {
      assertThat(decoder.readAllBytes()).asString(UTF_8).isEqualTo("tide");
    }
  }

  private static byte[] unpack(byte[] packed) throws IOException {
    try (Decoder decoder = new Bzip2Decoder(new ByteArrayInputStream(packed), 0, packed.length)) {
      return decoder.readAllBytes();
    }
  }
}
