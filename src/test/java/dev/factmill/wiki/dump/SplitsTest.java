package dev.factmill.wiki.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** At any split size each page is read once, and damage never gives fewer pages in silence. */
class SplitsTest {
  enum Layout {
    XML,
    XML_BZ2,
    XML_MULTISTREAM,
    JSON,
    JSON_BZ2
  }

  private static final String[] WORDS = {"tide ", "Ærø ", "潮", "🌊", "<page>", "\n{", "&", "ζωή "};
  private static final List<String> TEXTS = new ArrayList<>();
  private static final Map<Layout, byte[]> FILES = new EnumMap<>(Layout.class);
  private static Path file;

  @BeforeContainer
  static void writeFiftyPages() throws IOException {
    Random random = new Random(1);
    StringBuilder xml = new StringBuilder();
    StringBuilder json = new StringBuilder();
    for (int id = 0; id < 50; id++) {
      StringBuilder text = new StringBuilder();
      // One page is longer than a block.
      for (int words = id == 20 ? 30_000 : random.nextInt(1000); words > 0; words--) {
        text.append(WORDS[random.nextInt(WORDS.length)]);
      }
      TEXTS.add(text.toString());
      xml.append(TestDumps.page(id, "Page " + id, text.toString()));
      json.append(TestDumps.json("id", "Page " + id, "text", text.toString()));
    }
    FILES.put(Layout.XML, TestDumps.export("en", xml.toString()).getBytes(UTF_8));
    FILES.put(Layout.XML_BZ2, TestDumps.bzip2(FILES.get(Layout.XML)));
    FILES.put(Layout.XML_MULTISTREAM, TestDumps.multistream(FILES.get(Layout.XML), 7001));
    FILES.put(Layout.JSON, json.toString().getBytes(UTF_8));
    FILES.put(Layout.JSON_BZ2, TestDumps.bzip2(FILES.get(Layout.JSON)));
    file = Files.createTempFile("splits", ".xml");
  }

  @AfterContainer
  static void removeFile() throws IOException {
    Files.delete(file);
  }

  @Property(tries = 80, seed = "1")
  void eachPageIsReadOnce(@ForAll Layout layout, @ForAll @IntRange(min = 1, max = 60) int splits)
      throws IOException {
    assertThat(read(FILES.get(layout), splits)).isEqualTo(TEXTS);
  }

  @Property(seed = "1")
  void aSplitMayEndAtAnyByte(@ForAll @IntRange(min = 1, max = 9) int size, @ForAll boolean xml)
      throws IOException {
    String content =
        xml
            ? TestDumps.export("en", TestDumps.page(1, "A", "潮"), TestDumps.page(2, "B", "<page>"))
            : "\n"
                + TestDumps.json("text", "潮")
                + "\r\n"
                + TestDumps.json("text", "<page>").strip();
    Files.writeString(file, content);
    assertThat(TestDumps.read(file, size)).map(RawPage::text).containsExactly("潮", "<page>");
    Files.write(file, TestDumps.multistream(content.getBytes(UTF_8), 150));
    assertThat(TestDumps.read(file, size + 2)).map(RawPage::text).containsExactly("潮", "<page>");
  }

  @Property(tries = 150, seed = "1")
  void aFlippedBitIsCaughtOrChangesNothing(
      @ForAll long seed,
      @ForAll boolean multistream,
      @ForAll @IntRange(min = 1, max = 8) int splits)
      throws IOException {
    byte[] bytes = FILES.get(multistream ? Layout.XML_MULTISTREAM : Layout.XML_BZ2).clone();
    flip(bytes, new Random(seed).nextInt(8 * bytes.length));
    // Padding, and a code that no symbol uses, say nothing about the text.
    try {
      assertThat(read(bytes, splits)).isEqualTo(TEXTS);
    } catch (InputException refused) {
      assertThat(refused).hasMessageContaining(file.toString());
    }
  }

  @Property(tries = 60, seed = "1")
  void aFlippedBitInABlockMarkerIsCaught(
      @ForAll long seed,
      @ForAll boolean multistream,
      @ForAll @IntRange(min = 1, max = 20) int splits) {
    byte[] bytes = FILES.get(multistream ? Layout.XML_MULTISTREAM : Layout.XML_BZ2).clone();
    ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(bytes, bytes.length + Long.BYTES));
    List<Integer> markers = new ArrayList<>();
    for (int bit = 0; bit < 8 * bytes.length; bit++) {
      if ((padded.getLong(bit / 8) << (bit % 8)) >>> 16 == Bzip2Block.MARKER) {
        markers.add(bit);
      }
    }
    assertThat(markers).hasSizeGreaterThan(2);
    Random random = new Random(seed);
    flip(bytes, markers.get(random.nextInt(markers.size())) + random.nextInt(48));
    assertRefused(bytes, splits);
  }

  @Property(tries = 100, seed = "1")
  void aZeroedRangeIsCaught(
      @ForAll long seed, @ForAll Layout layout, @ForAll @IntRange(min = 1, max = 12) int splits) {
    byte[] bytes = FILES.get(layout).clone();
    Random random = new Random(seed);
    int from = random.nextInt(bytes.length - 16);
    int length = 16 + random.nextInt(bytes.length >> random.nextInt(10));
    Arrays.fill(bytes, from, Math.min(bytes.length, from + length), (byte) 0);
    assertRefused(bytes, splits);
  }

  @Property(tries = 100, seed = "1")
  void aCutIsCaught(
      @ForAll long seed, @ForAll Layout layout, @ForAll @IntRange(min = 1, max = 12) int splits) {
    byte[] bytes = FILES.get(layout);
    assertRefused(Arrays.copyOf(bytes, new Random(seed).nextInt(bytes.length - 1)), splits);
  }

  @Property(seed = "1")
  void aCutBetweenStreamsIsCaught(
      @ForAll @IntRange(max = 4) int pages, @ForAll @IntRange(min = 1, max = 6) int splits)
      throws IOException {
    ByteArrayOutputStream streams = new ByteArrayOutputStream();
    streams.write(TestDumps.bzip2(TestDumps.header("en")));
    for (int id = 0; id < pages; id++) {
      streams.write(TestDumps.bzip2(TestDumps.page(id, "Page " + id, "Text.")));
    }
    assertRefused(streams.toByteArray(), splits);
  }

  @Property(seed = "1")
  void splitsThatDoNotJoinAreRefused(@ForAll @IntRange(max = 2) int shortened) throws IOException {
    Files.write(file, FILES.get(Layout.XML));
    List<Coverage> coverage = new ArrayList<>();
    for (Split split : TestDumps.open(file).splits(Files.size(file) / 3 + 1)) {
      coverage.add(new Coverage(split, 100, 0, coverage.size() == shortened ? 99 : 100));
    }
    assertThatThrownBy(() -> Coverage.requireTiling(coverage)).hasMessageContaining("do not join");
  }

  private static void assertRefused(byte[] bytes, int splits) {
    assertThatThrownBy(() -> read(bytes, splits))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining("truncated or damaged")
        .hasMessageNotContaining("\n");
  }

  private static List<String> read(byte[] bytes, int splits) throws IOException {
    Files.write(file, bytes);
    return TestDumps.read(file, bytes.length / splits + 1).stream().map(RawPage::text).toList();
  }

  private static void flip(byte[] bytes, int bit) {
    bytes[bit / 8] ^= (byte) (0x80 >>> (bit % 8));
  }
}
