package dev.factmill.store;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.store.Snapshot.Corpus;
import dev.factmill.store.Snapshot.Index;
import dev.factmill.store.Snapshot.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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
  private static final String SNAPSHOTS = "snapshots";
  private static final String DATA = "data";

  public static WikiFolder at(Storage storage, String typed) throws IOException {
    return new WikiFolder(storage, storage.resolve(typed));
  }

  /** Refuses to write among files that are not a wiki's. */
  public void requireOwn() throws IOException {
    for (FileStatus entry : storage.list(root)) {
      if (!entry.isDirectory() || !Set.of(SNAPSHOTS, DATA).contains(entry.getPath().getName())) {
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

  /** A name that no other job writes to. */
  public Path newDataFolder(String kind) {
    Path data = new Path(root, DATA);
    storage.makeFolder(data);
    return new Path(data, kind + "-" + UUID.randomUUID());
  }

  /** The manifest's entry for a file under a data folder. */
  public StoredFile entry(FileStatus file, @Nullable String checksum) {
    String path = root.toUri().relativize(file.getPath().toUri()).getPath();
    return new StoredFile(path, file.getLen(), checksum);
  }

  /** Where a listed file lies. A file that is gone or of another size is an error. */
  public Path locate(StoredFile file) throws IOException {
    Path path = new Path(root, file.path());
    if (!storage.exists(path) || storage.status(path).getLen() != file.bytes()) {
      throw damaged(file.path() + " is missing or has changed");
    }
    return path;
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
    int number = base.map(Snapshot::number).orElse(0) + 1;
    Snapshot next = new Snapshot(Snapshot.FORMAT, number, Instant.now().toString(), corpus, index);
    Path manifest = new Path(root, String.format(Locale.ROOT, "%s/%06d.json", SNAPSHOTS, number));
    return storage.writeIfAbsent(manifest, Storage.json(next))
        ? Optional.of(next)
        : Optional.empty();
  }

  private Optional<Snapshot> newest(Predicate<Snapshot> wanted) throws IOException {
    List<Path> manifests =
        storage.list(new Path(root, SNAPSHOTS)).stream()
            .map(FileStatus::getPath)
            .filter(path -> path.getName().matches("\\d{6}\\.json"))
            .sorted(Comparator.reverseOrder())
            .toList();
    for (Path manifest : manifests) {
      Snapshot snapshot = read(manifest);
      if (wanted.test(snapshot)) {
        return Optional.of(snapshot);
      }
    }
    return Optional.empty();
  }

  private Snapshot read(Path manifest) throws IOException {
    try {
      JsonNode json = storage.readJson(manifest, JsonNode.class);
      int format = json.path("format").asInt();
      if (format > Snapshot.FORMAT) {
        throw new InputException(
            "%s has wiki format %d, and this release reads up to %d; upgrade factmill"
                .formatted(Storage.show(root), format, Snapshot.FORMAT));
      }
      if (!json.path("corpus").isObject()) {
        throw damaged(manifest.getName() + " is not a snapshot's manifest");
      }
      return Json.MAPPER.treeToValue(json, Snapshot.class);
    } catch (JacksonException e) {
      throw damaged(manifest.getName() + " is not valid JSON");
    }
  }
}
