package dev.factmill.store;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Sparks;
import dev.factmill.store.Snapshot.StoredFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Brings folders that Lucene or a model must map into memory onto an executor's own disk, once. */
public final class LocalCopies {
  private static final String MODEL_FILES = ".*\\.json|model\\.safetensors";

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
   * Opens the model that the user named. A folder on another file system is copied first.
   *
   * @param locate opens a hub's name or a local folder
   */
  public static <T> T openModel(Storage storage, String name, Function<String, T> locate) {
    if (!Storage.hasScheme(name)) {
      return locate.apply(name);
    }
    String copy = Uncheck.get(() -> ofModel(storage, name)).toString();
    try {
      return locate.apply(copy);
    } catch (InputException fault) {
      throw new InputException(String.valueOf(fault.getMessage()).replace(copy, name), fault);
    }
  }

  /**
   * The name of a folder in a model's own, if it holds that file. {@code opened} is the model's.
   */
  public static Optional<String> folderOfModel(
      Storage storage, String name, java.nio.file.Path opened, String folder, String file) {
    if (!Storage.hasScheme(name)) {
      return Optional.of(opened.resolve(folder))
          .filter(local -> Files.exists(local.resolve(file)))
          .map(String::valueOf);
    }
    Path remote = new Path(name, folder);
    return Optional.of(remote.toString())
        .filter(any -> Uncheck.get(() -> storage.exists(new Path(remote, file))));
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
    if (!Files.isDirectory(copy)) {
      long bytes = 0;
      for (Path file : files) {
        bytes += storage.status(file).getLen();
      }
      requireRoom(Storage.show(source), bytes);
      download(storage, files, copy);
    }
    return copy;
  }

  /**
   * Readies this executor for an index. It deletes its copies of other indexes' shards, which stay
   * readable where they are still mapped, and refuses an index that its disk cannot hold.
   *
   * @param shards the files of each folder that {@link #ofShard} will be asked for
   */
  public static synchronized void makeRoomFor(WikiFolder wiki, List<List<StoredFile>> shards)
      throws IOException {
    if (Storage.isLocal(wiki.root())) {
      return;
    }
    Map<String, List<StoredFile>> missing = new HashMap<>();
    shards.forEach(shard -> missing.put(Fingerprint.of(shard), shard));
    for (File copy : Objects.requireNonNull(shardCopies().toFile().listFiles())) {
      if (missing.remove(copy.getName()) == null) {
        FileUtils.deleteDirectory(copy);
      }
    }
    requireRoom(
        "the index of " + Storage.show(wiki.root()),
        missing.values().stream().flatMap(List::stream).mapToLong(StoredFile::bytes).sum());
  }

  /** As {@link #of}, for files that a manifest lists. Snapshots that share them share the copy. */
  public static synchronized java.nio.file.Path ofShard(WikiFolder wiki, List<StoredFile> shard)
      throws IOException {
    List<Path> files = new ArrayList<>();
    for (StoredFile file : shard) {
      files.add(wiki.locate(file));
    }
    if (Storage.isLocal(wiki.root())) {
      return Storage.local(files.get(0).getParent());
    }
    java.nio.file.Path copy = shardCopies().resolve(Fingerprint.of(shard));
    if (!Files.isDirectory(copy)) {
      requireRoom(
          "the index of " + Storage.show(wiki.root()),
          shard.stream().mapToLong(StoredFile::bytes).sum());
      download(wiki.storage(), files, copy);
    }
    return copy;
  }

  private static java.nio.file.Path ofModel(Storage storage, String name) throws IOException {
    Path folder = storage.resolve(name);
    // Models are often published with their weights in several formats.
    List<FileStatus> files =
        storage.list(folder).stream()
            .filter(file -> file.isFile() && file.getPath().getName().matches(MODEL_FILES))
            .toList();
    if (!storage.status(folder).isDirectory() || files.isEmpty()) {
      throw new InputException(name + " is not a folder with a model in it");
    }
    List<String> versions =
        files.stream()
            .map(file -> file.getPath() + " " + file.getLen() + " " + file.getModificationTime())
            .toList();
    return of(storage, files.stream().map(FileStatus::getPath).toList(), Fingerprint.of(versions));
  }

  private static java.nio.file.Path shardCopies() throws IOException {
    return Files.createDirectories(Sparks.localFolder().resolve("shards"));
  }

  private static void requireRoom(String what, long bytes) throws IOException {
    long free = Files.getFileStore(Sparks.localFolder()).getUsableSpace();
    if (bytes > free) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "%s does not fit on this executor's disk: it needs %,d MB more, and %s has %,d MB"
                  + " free; give spark.local.dir more room",
              what,
              bytes / 1_000_000,
              Sparks.localFolder(),
              free / 1_000_000));
    }
  }

  private static void download(Storage storage, List<Path> files, java.nio.file.Path copy)
      throws IOException {
    java.nio.file.Path draft = Files.createTempDirectory(Sparks.localFolder(), "draft");
    try {
      for (Path file : files) {
        try (InputStream in = storage.open(file)) {
          Files.copy(in, draft.resolve(file.getName()));
        }
      }
      Files.move(draft, copy);
    } finally {
      FileUtils.deleteDirectory(draft.toFile());
    }
  }
}
