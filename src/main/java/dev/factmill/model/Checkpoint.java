package dev.factmill.model;

import dev.factmill.base.InputException;
import dev.factmill.engine.Graph;
import dev.factmill.engine.WeightSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The folder of a Hugging Face sequence classifier, checked but not loaded. */
public final class Checkpoint {
  static final String CONFIG = "config.json";
  static final String TOKENIZER = "tokenizer.json";
  public static final String WEIGHTS = "model.safetensors";

  /** In the order in which they are fetched: the largest last. */
  static final List<String> FILES = List.of(CONFIG, TOKENIZER, WEIGHTS);

  private final ModelFiles folder;
  private final Graph graph;
  private final long weightBytes;

  Checkpoint(ModelFiles folder) {
    this.folder = folder;
    if (!folder.hasClassifier()) {
      throw new InputException(
          folder.path().resolve(WEIGHTS)
              + ": has no classifier head, so it is a base model; use one that is fine-tuned for"
              + " sequence classification, such as an NLI model");
    }
    graph = Bert.classifier(folder.config());
    weightBytes = folder.check(graph.weights(), name -> false);
  }

  /** A folder, or else a model of the Hugging Face hub, which is downloaded unless it is cached. */
  public static Checkpoint locate(String nameOrFolder) {
    return locate(nameOrFolder, new HubSettings(System.getenv()));
  }

  static Checkpoint locate(String nameOrFolder, HubSettings hub) {
    return new Checkpoint(ModelFiles.locate(nameOrFolder, hub));
  }

  public static Checkpoint open(Path folder) {
    return new Checkpoint(new ModelFiles(folder));
  }

  public Path folder() {
    return folder.path();
  }

  /** The files that {@link #open} needs. In the hub's cache they are symbolic links. */
  public List<Path> files() {
    return folder.files();
  }

  /** By logit index. */
  public List<String> labels() {
    return config().labels();
  }

  public Architecture architecture() {
    return config().architecture();
  }

  public boolean isDeberta() {
    return config().family() == Family.DEBERTA;
  }

  /** The width of the encoder's states. */
  public int width() {
    return config().hidden();
  }

  public int layers() {
    return config().layers();
  }

  /** Writes a concat classifier with only the first layers of this one, and returns its files. */
  public List<Path> writeFirstLayers(int layers, Path target) throws IOException {
    return CheckpointWriter.write(
        target, folder, config().with(Head.kept(labels()), layers), weights());
  }

  /** The size of the weights as stored. */
  public long weightBytes() {
    return weightBytes;
  }

  /** The longest pair that the model can read, special tokens included. */
  public int maxTokens() {
    return config().maxTokens();
  }

  /** Depends on every byte of the files and on nothing else. It costs one fast read of them. */
  public String fingerprint() {
    return folder.fingerprint();
  }

  BertConfig config() {
    return folder.config();
  }

  Graph graph() {
    return graph;
  }

  WeightSource weights() {
    return folder.weights();
  }
}
