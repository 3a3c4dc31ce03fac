package dev.factmill.wiki.dump;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * Decodes one bzip2 block at a time, reusing its buffers. The libraries at hand can neither start
 * at a block nor tell where one ends, and unpacking is most of the work of a parse.
 */
final class Bzip2Block {
  static final int MAX_LENGTH = 900_000;

  private static final int SYMBOLS_PER_GROUP = 50;
  private static final int RUN_B = 1;

  private final byte[] column = new byte[MAX_LENGTH + Long.BYTES];
  private final int[] frequencies = new int[256];
  private final BurrowsWheeler transform = new BurrowsWheeler();
  private final ByteBuffer mirrored = ByteBuffer.allocate(1 << 13);
  private byte[] bytes = new byte[MAX_LENGTH + MAX_LENGTH / 8];
  private int length;

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /** Decodes the block whose marker was just passed, and returns its verified checksum. */
  int decode(BitWindow bits) throws IOException {
    length = 0;
    int checksum = bits.read(32);
    if (bits.read(1) == 1) {
      throw new IOException("a bzip2 block is marked as randomised, which is obsolete");
    }
    int origin = bits.read(24);
    int size = readColumn(bits);
    require(origin < size);
    transform.invert(column, size, frequencies, origin);
    int expanded = expandRuns(size);
    require(checksum(expanded) == checksum);
    length = expanded;
    return checksum;
  }

  static void require(boolean sound) throws IOException {
    if (!sound) {
      throw new IOException("a bzip2 block is corrupt");
    }
  }

  /** Undoes the Huffman, run-length and move-to-front codes, and returns the column's size. */
  private int readColumn(BitWindow bits) throws IOException {
    byte[] recent = new byte[256];
    int endOfBlock = readAlphabet(bits, recent) + 1;
    HuffmanCode[] codes = new HuffmanCode[bits.read(3)];
    byte[] selectors = readSelectors(bits, codes.length);
    for (int i = 0; i < codes.length; i++) {
      codes[i] = new HuffmanCode(bits, endOfBlock + 1);
    }

    // The eight most recent bytes, which are most of those asked for, stay in a register.
    long front = Long.reverseBytes(ByteBuffer.wrap(recent).getLong());
    Arrays.fill(frequencies, 0);
    byte[] packed = bits.bytes;
    int bit = bits.bit;
    int size = 0;
    int runDigit = 0;
    for (byte selector : selectors) {
      HuffmanCode code = codes[selector];
      bits.requireWithin(bit);
      for (int i = 0; i < SYMBOLS_PER_GROUP; i++) {
        int entry = code.decode(BitWindow.peek(packed, bit));
        bit += entry & ((1 << HuffmanCode.LENGTH_BITS) - 1);
        int symbol = entry >>> HuffmanCode.LENGTH_BITS;
        if (symbol <= RUN_B) {
          size = append((int) front & 0xff, (symbol + 1) << runDigit++, size);
          continue;
        }
        if (symbol == endOfBlock) {
          bits.requireWithin(bit);
          bits.bit = bit;
          return size;
        }
        runDigit = 0;
        int rank = symbol - 1;
        if (rank < Long.BYTES) {
          long moved = -1L >>> (56 - 8 * rank);
          front = (front & ~moved) | ((front << 8) & moved) | ((front >>> (8 * rank)) & 0xff);
        } else {
          int value = recent[rank] & 0xff;
          System.arraycopy(recent, Long.BYTES, recent, Long.BYTES + 1, rank - Long.BYTES);
          recent[Long.BYTES] = (byte) (front >>> 56);
          front = (front << 8) | value;
        }
        size = append((int) front & 0xff, 1, size);
      }
    }
    throw new IOException("a bzip2 block has no end");
  }

  /** Adds a run to the column. Most are short, so one store of eight bytes covers them. */
  private int append(int value, int count, int size) throws IOException {
    require(size + count <= MAX_LENGTH);
    frequencies[value] += count;
    BitWindow.LONGS.set(column, size, value * 0x0101010101010101L);
    if (count > Long.BYTES) {
      Arrays.fill(column, size, size + count, (byte) value);
    }
    return size + count;
  }

  /** Lists the bytes that the block uses, and returns their number. */
  private static int readAlphabet(BitWindow bits, byte[] alphabet) throws IOException {
    int size = 0;
    int rows = bits.read(16);
    for (int value = 0; value < 256; value++) {
      if ((rows & (0x8000 >>> (value / 16))) != 0 && bits.read(1) == 1) {
        alphabet[size++] = (byte) value;
      }
    }
    require(size > 0);
    return size;
  }

  /** Which code each group of symbols uses. */
  private static byte[] readSelectors(BitWindow bits, int codes) throws IOException {
    require(codes >= 2 && codes <= 6);
    byte[] recent = {0, 1, 2, 3, 4, 5};
    byte[] selectors = new byte[bits.read(15)];
    for (int i = 0; i < selectors.length; i++) {
      int rank = 0;
      while (bits.read(1) == 1) {
        require(++rank < codes);
      }
      selectors[i] = recent[rank];
      System.arraycopy(recent, 0, recent, 1, rank);
      recent[0] = selectors[i];
    }
    return selectors;
  }

  /** Four equal bytes are followed by the number of further ones. Returns the length. */
  private int expandRuns(int size) {
    int out = 0;
    int copied = 0;
    int at = 0;
    while (at + 4 < size) {
      byte value = column[at + 3];
      if (value != column[at + 2]) {
        at += 3;
      } else if (value != column[at + 1] || value != column[at]) {
        at++;
      } else {
        int literal = at + 4 - copied;
        int repeats = column[at + 4] & 0xff;
        int needed = out + repeats + size - copied;
        if (needed > bytes.length) {
          bytes = Arrays.copyOf(bytes, 2 * needed);
        }
        System.arraycopy(column, copied, bytes, out, literal);
        out += literal;
        Arrays.fill(bytes, out, out + repeats, value);
        out += repeats;
        at += 5;
        copied = at;
      }
    }
    System.arraycopy(column, copied, bytes, out, size - copied);
    return out + size - copied;
  }

  /** bzip2's CRC is the mirror image of zip's, for which the processor has instructions. */
  private int checksum(int size) {
    CRC32 crc = new CRC32();
    for (int from = 0; from < size; from += mirrored.capacity()) {
      int count = Math.min(mirrored.capacity(), size - from);
      mirrored.put(0, bytes, from, count);
      for (int i = 0; i < count; i += Long.BYTES) {
        mirrored.putLong(i, Long.reverseBytes(Long.reverse(mirrored.getLong(i))));
      }
      crc.update(mirrored.array(), 0, count);
    }
    return Integer.reverse((int) crc.getValue());
  }
}
