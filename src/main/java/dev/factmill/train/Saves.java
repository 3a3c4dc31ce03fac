package dev.factmill.train;

import dev.factmill.base.Sparks;
import dev.factmill.model.PairTrainer;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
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
    return read("checkpoint.json", Manifest.class);
  }

  /** Makes this the checkpoint, and deletes what it does not name. */
  void commit(Manifest manifest) throws IOException {
    storage.write(new Path(folder, "checkpoint.json"), Storage.json(manifest));
    for (FileStatus saved : storage.list(new Path(folder, "saved"))) {
      String name = saved.getPath().getName();
      if (!name.equals(manifest.state()) && !name.equals(manifest.best())) {
        storage.delete(saved.getPath());
      }
    }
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

  Optional<Status> status() throws IOException {
    return read("status.json", Status.class);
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
