package dev.factmill.wiki.dump;

import dev.factmill.store.Storage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** How a file is packed, told from its first bytes. */
public enum Compression {
  NONE,
  GZIP,
  BZIP2;

  static Compression of(Storage storage, Path path) throws IOException {
    try (InputStream in = storage.open(path)) {
      byte[] start = in.readNBytes(3);
      if (BZip2CompressorInputStream.matches(start, start.length)) {
        return BZIP2;
      }
      return GzipCompressorInputStream.matches(start, start.length) ? GZIP : NONE;
    }
  }

  /** Unpacks a file for the split from {@code start} to {@code end}; gzip has only one split. */
  Decoder open(FSDataInputStream file, long start, long end) throws IOException {
    try {
      file.seek(start);
      return switch (this) {
        case NONE -> Decoder.of(file, end - start);
        case BZIP2 -> new Bzip2Decoder(file, start, end);
        // The JDK's reader would take a damaged second member for the end of the file.
        case GZIP ->
            Decoder.of(
                GzipCompressorInputStream.builder()
                    .setInputStream(new BufferedInputStream(file, 1 << 16))
                    .setDecompressConcatenated(true)
                    .get(),
                Decoder.UNKNOWN);
      };
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }
}
