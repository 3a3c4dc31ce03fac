package dev.factmill.store;

import dev.factmill.base.InputException;
import dev.factmill.base.Sparks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;

/** Brings folders that Lucene or a model must map into memory onto an executor's own disk, once. */
public final class LocalCopies {
  private LocalCopies() {}

  /** The driver's files where tasks can read them: on a cluster, copies in a shared folder. */
  public static List<Path> share(Storage storage, List<java.nio.file.Path> files, Path folder)
      throws IOException {
    List<Path> shared = new ArrayList<>();
    for (java.nio.file.Path file : files) {
      if (Sparks.isLocal()) {
        shared.add(new Path(file.toUri()));
      } else {
        Path copy = new Path(folder, file.getFileName().toString());
        storage.write(copy, out -> Files.copy(file, out));
        shared.add(copy);
      }
    }
    return shared;
  }

  /**
   * A local folder with these files, which all lie in one folder: that very one, if it is local.
   *
   * @param checksum of the files' content; it names the copy
   */
  public static synchronized java.nio.file.Path of(
      Storage storage, List<Path> files, String checksum) throws IOException {
    Path source = files.get(0).getParent();
    if (Storage.isLocal(source)) {
      return Storage.local(source);
    }
    java.nio.file.Path copy = Sparks.localFolder().resolve(checksum);
    if (Files.isDirectory(copy)) {
      return copy;
    }
    java.nio.file.Path draft = Files.createTempDirectory(Sparks.localFolder(), "draft");
    try {
      for (Path file : files) {
        if (storage.status(file).getLen() > Files.getFileStore(draft).getUsableSpace()) {
          throw new InputException(
              "%s does not fit on this executor's disk at %s; give spark.local.dir more room"
                  .formatted(Storage.show(source), Sparks.localFolder()));
        }
        try (InputStream in = storage.open(file)) {
          Files.copy(in, draft.resolve(file.getName()));
        }
      }
      return Files.move(draft, copy);
    } finally {
      FileUtils.deleteDirectory(draft.toFile());
    }
  }
}
