package dev.factmill.model;

import java.nio.file.Path;
import java.util.List;

/** The folder of a pretrained encoder or of a classifier, checked but not loaded. */
public final class BaseModel {
  private BaseModel() {}

  /** A folder, or else a model of the Hugging Face hub, which is downloaded unless it is cached. */
  public static BaseModel locate(String nameOrFolder) {
    throw new UnsupportedOperationException();
  }

  public static BaseModel open(Path folder) {
    throw new UnsupportedOperationException();
  }

  /** The files that {@link #open} needs. In the hub's cache they are symbolic links. */
  public List<Path> files() {
    throw new UnsupportedOperationException();
  }

  /** Those of its classifier head, by logit index; empty if it has none. */
  public List<String> labels() {
    throw new UnsupportedOperationException();
  }

  /** Depends on every byte of the files and on nothing else. */
  public String fingerprint() {
    throw new UnsupportedOperationException();
  }

  /** About what a worker's weights, gradients and optimiser take, outside the heap. */
  public long trainingBytes(boolean freezeWordEmbeddings) {
    throw new UnsupportedOperationException();
  }
}
