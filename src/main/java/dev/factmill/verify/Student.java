package dev.factmill.verify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.model.Checkpoint;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A small model that {@code distil} left in its teacher's folder, and that answers first.
 *
 * @param margin see {@link Tier}
 * @param joint see {@link NliManner}
 */
public record Student(Checkpoint checkpoint, double margin, boolean joint) {
  public static final String FOLDER = "student";

  /** In that folder; see {@code data-schema/training.md}. It is written last. */
  public static final String RECORD = "distilled.json";

  public static final int FORMAT = 1;

  /** The student of the model that the user named, if it has one. */
  static Optional<Student> of(Storage storage, String name, Checkpoint teacher) {
    return LocalCopies.folderOfModel(storage, name, teacher.folder(), FOLDER, RECORD)
        .map(
            folder ->
                read(LocalCopies.openModel(storage, folder, Checkpoint::locate), name, teacher));
  }

  private static Student read(Checkpoint checkpoint, String name, Checkpoint teacher) {
    Path file = checkpoint.folder().resolve(RECORD);
    try {
      JsonNode json = Json.MAPPER.readTree(file.toFile());
      if (json.path("format").asInt() > FORMAT) {
        throw new IOException(
            "it has format %s, and this release reads up to %d; upgrade factmill"
                .formatted(json.get("format"), FORMAT));
      }
      if (json.path("margin").asDouble(-1) < 0) {
        throw new IOException("it needs a margin of 0 or more");
      }
      if (!json.path("teacher").asText().equals(teacher.fingerprint())) {
        throw new InputException(
            "%s has changed since its student was distilled; distil again, or delete its folder '%s'"
                .formatted(name, FOLDER));
      }
      return new Student(checkpoint, json.get("margin").asDouble(), json.path("joint").asBoolean());
    } catch (IOException e) {
      throw new InputException(file + ": " + e.getMessage(), e);
    }
  }
}
