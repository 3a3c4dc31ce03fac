package dev.factmill.wiki.dump;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;

/**
 * One unpacked bzip2 block. Commons Compress reads only whole streams, so the block's bits, which
 * start anywhere in a byte, are wrapped as a stream of their own; the library verifies its
 * checksum.
 */
@SuppressWarnings("ArrayRecordComponent")
record Bzip2Block(byte[] bytes, int checksum) {
  static final int MARKER_BITS = 48;
  static final long MARKER = 0x314159265359L;
  static final long END_OF_STREAM = 0x177245385090L;
  static final Bzip2Block NONE = new Bzip2Block(new byte[0], 0);

  /** "BZh9", which allows the largest blocks. */
  private static final long STREAM_HEADER = 0x425a6839L;

  /** Packed data looks like a marker once in 2^47 bits, so about once in a thousand dumps. */
  private static final int MAX_LOOK_ALIKES = 2;

  /** Decodes the block whose marker is at the window's position, and moves past it. */
  static Bzip2Block read(BitWindow bits) throws IOException {
    int end = bits.bit;
    Exception failure = null;
    for (int tried = 0; tried <= MAX_LOOK_ALIKES; tried++) {
      end = bits.nextMarker(end + MARKER_BITS);
      if (end < 0) {
        break;
      }
      try {
        Bzip2Block block = decode(bits, end);
        bits.bit = end;
        return block;
      } catch (IOException | IndexOutOfBoundsException e) {
        failure = e;
      }
    }
    throw new IOException(
        failure == null ? "the bzip2 data ends too soon" : "a bzip2 block is corrupt", failure);
  }

  private static Bzip2Block decode(BitWindow bits, int end) throws IOException {
    int checksum = (int) bits.peek(bits.bit + MARKER_BITS, 32);
    int length = end - bits.bit;
    BigInteger stream = BigInteger.valueOf(STREAM_HEADER).shiftLeft(length).or(bits.upTo(end));
    stream = append(stream, END_OF_STREAM, MARKER_BITS);
    // The checksum of a stream of one block is that block's.
    stream = append(stream, Integer.toUnsignedLong(checksum), 32).shiftLeft(-length & 7);
    try (InputStream in =
        new BZip2CompressorInputStream(
            UnsynchronizedByteArrayInputStream.builder()
                .setByteArray(stream.toByteArray())
                .get())) {
      return new Bzip2Block(in.readAllBytes(), checksum);
    }
  }

  private static BigInteger append(BigInteger stream, long value, int bits) {
    return stream.shiftLeft(bits).or(BigInteger.valueOf(value));
  }
}
