package dev.factmill.wiki.dump;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What one split read, in unpacked bytes from its own start.
 *
 * @param ownBytes how many lie in the split
 * @param from where its first page starts
 * @param to where its last page ends, often in a later split; {@code from} if it has no page
 */
public record Coverage(Split split, long ownBytes, long from, long to) implements Serializable {

  /** Refuses a file of which the splits did not read every byte exactly once. */
  public static void requireTiling(List<Coverage> all) {
    all.stream()
        .sorted(Comparator.comparingLong(part -> part.split.start()))
        .collect(Collectors.groupingBy(part -> part.split.file()))
        .forEach(Coverage::requireTiling);
  }

  private static void requireTiling(DumpFile file, List<Coverage> parts) {
    long splitStart = 0;
    long readTo = 0;
    boolean seamless = true;
    for (Coverage part : parts) {
      if (part.from < part.to) {
        seamless &= splitStart + part.from == readTo;
        readTo = splitStart + part.to;
      }
      splitStart += part.ownBytes;
    }
    if (!seamless || readTo != splitStart) {
      throw DumpFile.damaged(file.path(), "", "its parts do not join; was it changed while read?");
    }
  }
}
