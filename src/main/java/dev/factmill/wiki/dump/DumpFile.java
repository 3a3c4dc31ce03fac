package dev.factmill.wiki.dump;

import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * One file of a dump.
 *
 * @param splittable false for gzip, and for text in which a page's start is not found as in UTF-8
 */
public record DumpFile(
    Path path, long bytes, Format format, Compression compression, boolean splittable)
    implements Serializable {

  /** Equal splits of at most the given size; one for a file that cannot be split. */
  public List<Split> splits(long maxBytes) {
    return pieces(splittable ? maxBytes : bytes);
  }

  /** Equal ranges of at most the given size, whether or not pages can be read from them. */
  public List<Split> pieces(long maxBytes) {
    long count = (bytes - 1) / maxBytes + 1;
    long size = (bytes - 1) / count + 1;
    List<Split> splits = new ArrayList<>();
    for (long start = 0; start < bytes; start += size) {
      splits.add(new Split(this, start, Math.min(bytes, start + size)));
    }
    return splits;
  }

  /**
   * The one message for a file that cannot be read to its end.
   *
   * @param where the line or byte, after a comma; may be empty
   */
  static InputException damaged(Path path, String where, String cause) {
    return new InputException(
        "%s%s: the dump is truncated or damaged (%s)".formatted(Storage.show(path), where, cause));
  }

  /** A library's complaint without the lines in which it says where. */
  static String causeOf(Exception fault) {
    return fault.getMessage() == null
        ? "it ends too soon"
        : fault.getMessage().lines().findFirst().orElse("").replaceFirst(" \\(start marker.*", "");
  }
}
