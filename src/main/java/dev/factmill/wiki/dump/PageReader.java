package dev.factmill.wiki.dump;

import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one split. Any fault is an {@link InputException} that says where it is. */
public final class PageReader implements Closeable {
  private final Storage storage;
  private final Split split;
  private final int maxPageSize;
  private final FSDataInputStream file;
  private @Nullable SplitStream document;
  private @Nullable PageParser parser;

  /**
   * @param maxPageSize in characters
   */
  public PageReader(Storage storage, Split split, int maxPageSize) throws IOException {
    this.storage = storage;
    this.split = split;
    this.maxPageSize = maxPageSize;
    this.file = storage.open(split.file().path());
  }

  /** The next page, or null after the last. */
  public @Nullable RawPage next() throws IOException {
    try {
      if (document == null) {
        Decoder decoder = split.file().compression().open(file, split.start(), split.end());
        document = new SplitStream(split, decoder);
        parser = document.isEmpty() ? null : parserOf(document);
      }
      return parser == null ? null : parser.next();
    } catch (PageParser.BadPageException e) {
      throw new InputException(
          Storage.show(split.file().path()) + where() + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw DumpFile.damaged(split.file().path(), where(), DumpFile.causeOf(e));
    }
  }

  /** About how many of the split's stored bytes have been read. */
  public long bytesRead() throws IOException {
    return Math.min(file.getPos(), split.end()) - split.start();
  }

  /** What was read; ask after the last page. */
  public Coverage coverage() {
    return Objects.requireNonNull(document).coverage();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private PageParser parserOf(InputStream in) throws IOException {
    Format format = split.file().format();
    return format == Format.MEDIAWIKI
        ? new XmlPageParser(in, maxPageSize)
        : new JsonPageParser(in, format, maxPageSize);
  }

  /** The line, unless finding it would mean unpacking all that comes before the split. */
  private String where() throws IOException {
    if (parser != null && split.start() == 0) {
      return ", line " + parser.line();
    }
    if (parser != null && split.file().compression() == Compression.NONE) {
      return ", line " + (linesBefore(split.start() + coverage().from()) + parser.line());
    }
    return ", after byte " + split.start();
  }

  private long linesBefore(long offset) throws IOException {
    long lines = 0;
    byte[] buffer = new byte[1 << 16];
    try (FSDataInputStream in = storage.open(split.file().path())) {
      for (long left = offset; left > 0; left -= buffer.length) {
        int count = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
        for (int i = 0; i < count; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
        }
      }
    }
    return lines;
  }
}
