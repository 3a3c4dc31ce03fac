package dev.factmill.wiki.dump;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The bits of a file, most significant first. After {@link #refill} a whole bzip2 block is in
 * memory, so that decoding it needs no I/O and can be undone by setting {@link #bit}.
 */
final class BitWindow {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** 900,000 symbols of 20 bits, and their tables. */
  private static final int MAX_BLOCK_BYTES = 2_400_000;

  private static final int CAPACITY = MAX_BLOCK_BYTES + (1 << 20);

  /** Lets a group of 50 symbols run past the end before that is checked. */
  private static final int PADDING = 256;

  final byte[] bytes = new byte[CAPACITY + PADDING];

  /** The next bit of {@link #bytes} to read. */
  int bit;

  private final InputStream in;
  private long fileOffset;
  private int length;
  private boolean endOfFile;

  BitWindow(InputStream in, long fileOffset) {
    this.in = in;
    this.fileOffset = fileOffset;
  }

  /** At least 57 bits from a position on, at the top of a long. */
  static long peek(byte[] bytes, int bit) {
    return (long) LONGS.get(bytes, bit >>> 3) << (bit & 7);
  }

  void refill() throws IOException {
    int used = bit >>> 3;
    if (endOfFile || length - used >= MAX_BLOCK_BYTES) {
      return;
    }
    System.arraycopy(bytes, used, bytes, 0, length - used);
    fileOffset += used;
    bit &= 7;
    length -= used;
    length += in.readNBytes(bytes, length, CAPACITY - length);
    endOfFile = length < CAPACITY;
    Arrays.fill(bytes, length, length + PADDING, (byte) 0);
  }

  /** Reads 1 to 32 bits. */
  int read(int count) throws EOFException {
    int value = (int) (peek(bytes, bit) >>> (64 - count));
    bit += count;
    requireWithin(bit);
    return value;
  }

  void requireWithin(int position) throws EOFException {
    if (position > 8 * length) {
      throw new EOFException("the bzip2 data ends too soon");
    }
  }

  void alignToByte() {
    bit = (bit + 7) & ~7;
  }

  boolean atEnd() {
    return endOfFile && bit >= 8 * length;
  }

  /** The byte of the file that holds the next bit. */
  long filePosition() {
    return fileOffset + (bit >>> 3);
  }
}
