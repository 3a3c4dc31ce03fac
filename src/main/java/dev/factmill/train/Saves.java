package dev.factmill.train;

import dev.factmill.base.InputException;
import dev.factmill.base.Sparks;
import dev.factmill.model.PairTrainer;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a run keeps in storage as it goes. Rank 0 writes each model and state under a new name, and
 * then a manifest that names them, so a kill at any moment leaves a whole checkpoint.
 */
record Saves(Storage storage, Path folder) implements Serializable {
  private static final String STATE = "state";

  /**
   * A point to resume from. The count of steps gives the rate and the place in the data.
   *
   * @param state weights and optimiser; null once the run has ended
   * @param best the model of the best evaluation; null before the first
   */
  record Manifest(History history, @Nullable String state, @Nullable String best) {}

  /** For the driver's display. */
  record Status(long step, double loss, List<DevScore> evaluations) {}

  Optional<Manifest> latest() throws IOException {
    List<FileStatus> manifests = storage.list(new Path(folder, "checkpoints"));
    return manifests.isEmpty()
        ? Optional.empty()
        : Optional.of(
            storage.readJson(manifests.get(manifests.size() - 1).getPath(), Manifest.class));
  }

  /** Makes this the checkpoint, and deletes what it does not name. */
  void commit(Manifest manifest) throws IOException {
    // A new name each time, as HDFS and S3 cannot replace a file in one move.
    String name = String.format(Locale.ROOT, "%012d.json", manifest.history().steps().size());
    storage.write(new Path(folder, "checkpoints/" + name), Storage.json(manifest));
    keepOnly("checkpoints", List.of(name));
    keepOnly(
        "saved", Stream.of(manifest.state(), manifest.best()).filter(Objects::nonNull).toList());
  }

  String saveModel(PairTrainer trainer) throws IOException {
    return save(trainer::save);
  }

  String saveState(PairTrainer trainer) throws IOException {
    return save(local -> trainer.saveState(local.resolve(STATE)));
  }

  void restoreState(String name, PairTrainer trainer) throws IOException {
    List<Path> file = List.of(new Path(place(name), STATE));
    trainer.restoreState(LocalCopies.of(storage, file, name).resolve(STATE));
  }

  Path place(String name) {
    return new Path(folder, "saved/" + name);
  }

  void tell(Status status) throws IOException {
    storage.write(new Path(folder, "status.json"), Storage.json(status));
  }

  Optional<Status> status() {
    try {
      return read("status.json", Status.class);
    } catch (IOException | InputException beingReplaced) {
      return Optional.empty();
    }
  }

  /** Spark reports a failed barrier task as text alone, so a fault in the input goes this way. */
  void tellFault(String message) throws IOException {
    storage.write(new Path(folder, "fault.json"), Storage.json(message));
  }

  Optional<String> fault() throws IOException {
    return read("fault.json", String.class);
  }

  void forgetLastAttempt() throws IOException {
    storage.delete(new Path(folder, "fault.json"));
    storage.delete(new Path(folder, "status.json"));
  }

  private void keepOnly(String part, List<String> names) throws IOException {
    for (FileStatus entry : storage.list(new Path(folder, part))) {
      if (!names.contains(entry.getPath().getName())) {
        storage.delete(entry.getPath());
      }
    }
  }

  private <T> Optional<T> read(String name, Class<T> type) throws IOException {
    Path file = new Path(folder, name);
    return storage.exists(file) ? Optional.of(storage.readJson(file, type)) : Optional.empty();
  }

  /** Models write local files only. */
  private String save(IOConsumer<java.nio.file.Path> writer) throws IOException {
    String name = UUID.randomUUID().toString();
    Path place = place(name);
    if (Storage.isLocal(place)) {
      writer.accept(Files.createDirectories(Storage.local(place)));
      return name;
    }
    java.nio.file.Path draft = Files.createTempDirectory(Sparks.localFolder(), "save");
    try {
      writer.accept(draft);
      storage.fileSystem(place).copyFromLocalFile(new Path(draft.toUri()), place);
    } finally {
      FileUtils.deleteDirectory(draft.toFile());
    }
    return name;
  }
}
