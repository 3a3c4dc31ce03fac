package dev.factmill.wiki.dump;

import java.io.IOException;
import java.io.InputStream;

/**
 * Unpacks bzip2, of one stream or many, from any offset. A block belongs to the split in which its
 * marker starts. Only the first block is searched for: each later one must follow the one before
 * without a gap, and no byte leaves before its block's checksum has been verified.
 */
final class Bzip2Decoder extends Decoder {
  private static final int STREAM_SIGNATURE = 'B' << 16 | 'Z' << 8 | 'h';

  private final InputStream in;
  private final BitWindow bits;
  private final long end;

  private Bzip2Block block = Bzip2Block.NONE;
  private int delivered;
  private long bytesBeforeBlock;
  private long ownBytes = UNKNOWN;
  private boolean finished;

  /** The checksum of a whole stream can be verified only by a split that saw the stream start. */
  private boolean sawStreamStart;

  private int streamChecksum;

  Bzip2Decoder(InputStream in, long start, long end) throws IOException {
    this.in = in;
    this.bits = new BitWindow(in, start);
    this.end = end;
    if (start == 0) {
      bits.refill();
      startStream();
    } else {
      finished = !findFirstBlock();
    }
  }

  @Override
  long ownBytes() {
    return ownBytes;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (delivered == block.bytes().length) {
      if (finished) {
        return -1;
      }
      advance();
    }
    int count = Math.min(length, block.bytes().length - delivered);
    System.arraycopy(block.bytes(), delivered, into, offset, count);
    delivered += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean findFirstBlock() throws IOException {
    for (bits.refill(); bits.filePosition() < end && !bits.atEnd(); bits.bit++, bits.refill()) {
      if (marker() == Bzip2Block.MARKER) {
        try {
          block = Bzip2Block.read(bits);
          return true;
        } catch (IOException e) {
          // Packed data can look like a marker. If this was a real block, the split before meets
          // the damage when it reads on.
        }
      }
    }
    return false;
  }

  /** Passes one block, or the end of one stream. */
  private void advance() throws IOException {
    bits.refill();
    long position = bits.filePosition();
    long marker = marker();
    bits.requireWithin(bits.bit + Bzip2Block.MARKER_BITS);
    if (marker == Bzip2Block.MARKER) {
      bytesBeforeBlock += block.bytes().length;
      if (position >= end) {
        ownBytes = Math.min(ownBytes, bytesBeforeBlock);
      }
      delivered = 0;
      block = Bzip2Block.read(bits);
      streamChecksum = Integer.rotateLeft(streamChecksum, 1) ^ block.checksum();
    } else if (marker == Bzip2Block.END_OF_STREAM) {
      bits.bit += Bzip2Block.MARKER_BITS;
      if (bits.read(32) != streamChecksum && sawStreamStart) {
        throw new IOException("the bzip2 stream that ends at byte " + position + " is incomplete");
      }
      bits.alignToByte();
      finished = bits.atEnd();
      if (!finished) {
        startStream();
      }
    } else {
      throw new IOException("no bzip2 block at byte " + position);
    }
  }

  private void startStream() throws IOException {
    long position = bits.filePosition();
    int signature = bits.read(24);
    int level = bits.read(8);
    if (signature != STREAM_SIGNATURE || level < '1' || level > '9') {
      throw new IOException("no bzip2 stream at byte " + position);
    }
    sawStreamStart = true;
    streamChecksum = 0;
  }

  private long marker() {
    return bits.peek(bits.bit, Bzip2Block.MARKER_BITS);
  }
}
