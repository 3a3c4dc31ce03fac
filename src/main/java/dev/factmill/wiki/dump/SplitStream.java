package dev.factmill.wiki.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The pages that start in a split, as a complete document. Where the file was cut, an opening or a
 * closing is supplied. At the file's own end none is, so that a parser notices a truncation.
 */
final class SplitStream extends BulkInputStream {
  private final Split split;
  private final Decoder decoder;
  private final byte[] marker;
  private final byte[] buffer = new byte[1 << 16];
  private final long from;

  /** The decoder's offset of the buffer's first byte. */
  private long bufferOffset;

  private int position;
  private int limit;
  private boolean endOfFile;
  private boolean cut;
  private InputStream supplied = InputStream.nullInputStream();

  SplitStream(Split split, Decoder decoder) throws IOException {
    this.split = split;
    this.decoder = decoder;
    this.marker = split.file().format().pageMarker.getBytes(UTF_8);
    if (split.start() > 0) {
      cut = !skipToFirstPage();
      if (!cut) {
        supply(split.file().format().opening);
      }
    }
    from = offset();
  }

  /** Whether no page starts in this split. Ask before reading. */
  boolean isEmpty() {
    return cut;
  }

  /** Complete once the stream has been read to its end. */
  Coverage coverage() {
    return new Coverage(split, Math.min(decoder.ownBytes(), bufferOffset + limit), from, offset());
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (cut || supplied.available() > 0) {
      return supplied.read(into, offset, length);
    }
    int searchable = fill();
    if (position == limit) {
      return -1;
    }
    int stop = findMarker(Math.max(position, ownLimit()), searchable);
    if (stop == position) {
      cut = true;
      supply(split.file().format().closing);
      return read(into, offset, length);
    }
    int count = Math.min(length, stop - position);
    System.arraycopy(buffer, position, into, offset, count);
    position += count;
    return count;
  }

  private boolean skipToFirstPage() throws IOException {
    while (true) {
      int searchable = fill();
      int last = Math.min(searchable, ownLimit());
      if (position >= last) {
        return false;
      }
      position = findMarker(position, last);
      if (position < last) {
        return true;
      }
    }
  }

  /** Reads on, and returns up to where the buffer shows whether a marker starts. */
  private int fill() throws IOException {
    while (!endOfFile && limit - position < marker.length) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      bufferOffset += position;
      limit -= position;
      position = 0;
      int count = decoder.read(buffer, limit, buffer.length - limit);
      endOfFile = count < 0;
      limit += Math.max(count, 0);
    }
    return endOfFile ? limit : limit - marker.length + 1;
  }

  /** Where in the buffer the split's own bytes end. */
  private int ownLimit() {
    return (int) Math.max(0, Math.min(limit, decoder.ownBytes() - bufferOffset));
  }

  /** The first marker that starts in a range, or else the range's end. */
  private int findMarker(int start, int end) {
    for (int at = start; at < end && at + marker.length <= limit; at++) {
      if (buffer[at] == marker[0]
          && Arrays.equals(buffer, at, at + marker.length, marker, 0, marker.length)) {
        return at;
      }
    }
    return end;
  }

  private void supply(String text) {
    supplied = new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private long offset() {
    return bufferOffset + position;
  }
}
