package dev.factmill.wiki;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.Progress;
import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot.StoredFile;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.DumpFile;
import dev.factmill.wiki.dump.Split;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;

/** The checksum of each file of a dump: a hash of the SHA-256 of its pieces, which tasks read. */
final class Checksums {
  /** Fixed, so that a checksum depends on neither the settings nor the cluster. */
  private static final long PIECE_BYTES = 64 << 20;

  private Checksums() {}

  static List<StoredFile> of(Dump dump, Broadcast<WikiFolder> wiki) {
    List<Split> pieces =
        dump.files().stream().flatMap(f -> f.pieces(PIECE_BYTES).stream()).toList();
    List<String> digests;
    try (Progress progress = new Progress("Checking the dump (bytes)", dump.bytes())) {
      LongAccumulator done = progress.counter();
      digests =
          Sparks.context()
              .parallelize(pieces, pieces.size())
              .map(piece -> digest(wiki.value().storage(), piece, done))
              .collect();
    }
    Map<DumpFile, List<String>> byFile = new LinkedHashMap<>();
    for (int i = 0; i < pieces.size(); i++) {
      byFile.computeIfAbsent(pieces.get(i).file(), file -> new ArrayList<>()).add(digests.get(i));
    }
    List<StoredFile> files = new ArrayList<>();
    byFile.forEach(
        (file, parts) ->
            files.add(new StoredFile(file.path().getName(), file.bytes(), Fingerprint.of(parts))));
    return files;
  }

  private static String digest(Storage storage, Split piece, LongAccumulator done)
      throws IOException {
    try (FSDataInputStream file = storage.open(piece.file().path())) {
      file.seek(piece.start());
      long length = piece.end() - piece.start();
      InputStream in = BoundedInputStream.builder().setInputStream(file).setMaxCount(length).get();
      String digest = DigestUtils.sha256Hex(in);
      done.add(length);
      return digest;
    }
  }
}
