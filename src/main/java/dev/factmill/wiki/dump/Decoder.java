package dev.factmill.wiki.dump;

import java.io.IOException;
import java.io.InputStream;

/** The unpacked bytes of a file, from the start of a split to the end of the file. */
abstract class Decoder extends BulkInputStream {
  static final long UNKNOWN = Long.MAX_VALUE;

  /**
   * How many of the bytes belong to the split. It may be {@link #UNKNOWN} while all that were read
   * so far do.
   */
  abstract long ownBytes();

  static Decoder of(InputStream in, long ownBytes) {
    return new Decoder() {
      @Override
      long ownBytes() {
        return ownBytes;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return in.read(into, offset, length);
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }
}
