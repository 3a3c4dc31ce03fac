package dev.factmill.store;

import dev.factmill.base.InputException;
import dev.factmill.store.Snapshot.Corpus;
import dev.factmill.store.Snapshot.Index;
import dev.factmill.store.Snapshot.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A folder of numbered snapshots. A stage writes files under a {@link #newDataFolder new name},
 * then {@link #publish publishes} a manifest that lists them, so a killed job changes nothing that
 * a reader sees.
 */
public record WikiFolder(Storage storage, Path root) implements Serializable {
  private static final String DATA = "data";

  public static WikiFolder at(Storage storage, String typed) throws IOException {
    return new WikiFolder(storage, storage.resolve(typed));
  }

  /** Refuses to start a wiki among other files. One that exists may have the user's beside it. */
  public void requireOwn() throws IOException {
    for (FileStatus entry : storage.list(root)) {
      boolean own =
          entry.isDirectory() && Set.of(Manifests.FOLDER, DATA).contains(entry.getPath().getName());
      if (!own && manifests().last() == 0) {
        throw new InputException(
            "%s is not a wiki folder (it holds %s); name an empty or new folder"
                .formatted(Storage.show(root), entry.getPath().getName()));
      }
    }
  }

  public Optional<Snapshot> newest() throws IOException {
    return newest(snapshot -> true);
  }

  public Snapshot requireNewest() throws IOException {
    return newest()
        .orElseThrow(
            () ->
                new InputException(
                    Storage.show(root) + ": no wiki here; make one with 'factmill parse'"));
  }

  /** The snapshot that search uses. */
  public Snapshot requireIndexed() throws IOException {
    requireNewest();
    return newest(snapshot -> snapshot.index() != null)
        .orElseThrow(
            () ->
                new InputException(
                    Storage.show(root) + ": this wiki has no index; run 'factmill index' on it"));
  }

  /** All that have not expired, oldest first. */
  public List<Snapshot> snapshots() throws IOException {
    return manifests().all();
  }

  /** A name that no other job writes to. */
  public Path newDataFolder(String kind) {
    Path data = new Path(root, DATA);
    storage.makeFolder(data);
    return new Path(data, kind + "-" + UUID.randomUUID());
  }

  /** Those that {@link #newDataFolder} named. Whatever else lies there is someone else's. */
  List<FileStatus> dataFolders() throws IOException {
    return storage.list(new Path(root, DATA)).stream()
        .filter(FileStatus::isDirectory)
        .filter(entry -> entry.getPath().getName().matches("[a-z-]+-" + Storage.UUID_PATTERN))
        .toList();
  }

  /** The manifest's entry for a file under a data folder. */
  public StoredFile entry(FileStatus file, @Nullable String checksum) {
    String path = root.toUri().relativize(file.getPath().toUri()).getPath();
    return new StoredFile(path, file.getLen(), checksum);
  }

  /** Where a listed file lies. A file that is gone or of another size is an error. */
  public Path locate(StoredFile file) throws IOException {
    Path path = new Path(root, file.path());
    if (isThere(path, file.bytes())) {
      return path;
    }
    if (snapshots().stream().anyMatch(snapshot -> snapshot.files().contains(file))) {
      throw damaged(file.path() + " is missing or has changed");
    }
    throw new InputException(
        "%s has expired while this job was using it; run the job again, and give 'snapshots --expire' a longer --grace"
            .formatted(Storage.show(path)));
  }

  public InputException damaged(String cause) {
    return new InputException(
        "the wiki at %s is damaged: %s; delete the folder and build it again"
            .formatted(Storage.show(root), cause));
  }

  /**
   * Publishes the snapshot that follows {@code base}, the newest one when the work began.
   *
   * @return nothing if another job published first; the loser starts again
   */
  public Optional<Snapshot> publish(Optional<Snapshot> base, Corpus corpus, @Nullable Index index)
      throws IOException {
    Snapshot next = Snapshot.following(base, corpus, index);
    int number = next.number();
    Set<StoredFile> added = new HashSet<>(next.files());
    base.ifPresent(snapshot -> snapshot.files().forEach(added::remove));
    if (manifests().last() >= number) {
      return Optional.empty();
    }
    // Expiry takes the files of a job that has long been silent for leftovers.
    for (StoredFile file : added) {
      locate(file);
    }
    return manifests().create(number, next) ? Optional.of(next) : Optional.empty();
  }

  private Optional<Snapshot> newest(Predicate<Snapshot> wanted) throws IOException {
    return manifests().backTo(wanted).stream().findFirst().filter(wanted);
  }

  private boolean isThere(Path path, long bytes) throws IOException {
    return storage.find(path).filter(status -> status.getLen() == bytes).isPresent();
  }

  private Manifests manifests() {
    return new Manifests(this);
  }
}
