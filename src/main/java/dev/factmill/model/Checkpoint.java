package dev.factmill.model;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.engine.Graph;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** The folder of a Hugging Face sequence classifier, checked but not loaded. */
public final class Checkpoint {
  static final String CONFIG = "config.json";
  static final String TOKENIZER = "tokenizer.json";
  static final String WEIGHTS = "model.safetensors";

  /** In the order in which they are fetched: the largest last. */
  static final List<String> FILES = List.of(CONFIG, TOKENIZER, WEIGHTS);

  /** Saved by some versions of transformers, and never used by a classifier. */
  private static final Pattern UNUSED =
      Pattern.compile(".*\\.embeddings\\.(position|token_type)_ids|roberta\\.pooler\\.dense\\..*");

  private static final int CHECKSUM_BLOCK_BYTES = 1 << 20;

  private final Path folder;
  private final BertConfig config;
  private final Graph graph;
  private final Safetensors weights;
  private final long weightBytes;

  private Checkpoint(Path folder) {
    this.folder = folder;
    for (String file : FILES) {
      if (!Files.isRegularFile(folder.resolve(file))) {
        throw lacks(folder.toString(), file);
      }
    }
    config = BertConfig.read(folder.resolve(CONFIG));
    graph = Bert.classifier(config);
    weights = new Safetensors(folder.resolve(WEIGHTS));
    if (weights.names().stream().noneMatch(name -> name.startsWith(Bert.HEAD + "."))) {
      throw new InputException(
          folder.resolve(WEIGHTS)
              + ": has no classifier head, so it is a base model; use one that is fine-tuned for"
              + " sequence classification, such as an NLI model");
    }
    weightBytes = graph.weights().stream().mapToLong(weights::check).sum();
    Set<String> extra = new LinkedHashSet<>(weights.names());
    graph.weights().stream().map(Weight::name).forEach(extra::remove);
    extra.removeIf(UNUSED.asMatchPredicate());
    if (!extra.isEmpty()) {
      throw new InputException(
          "%s: tensor %s is not part of the model that config.json describes"
              .formatted(folder.resolve(WEIGHTS), extra.iterator().next()));
    }
  }

  /** A folder, or else a model of the Hugging Face hub, which is downloaded unless it is cached. */
  public static Checkpoint locate(String nameOrFolder) {
    return locate(nameOrFolder, new HubSettings(System.getenv()));
  }

  static Checkpoint locate(String nameOrFolder, HubSettings hub) {
    Path path = Path.of(nameOrFolder);
    if (!nameOrFolder.isEmpty() && Files.isDirectory(path)) {
      return open(path);
    }
    if (Files.isRegularFile(path) || !HubCache.isModelName(nameOrFolder)) {
      throw unavailable(nameOrFolder, "neither a folder nor a Hugging Face name");
    }
    HubCache cache = new HubCache(hub.cache(), nameOrFolder);
    return open(cache.find(FILES).orElseGet(() -> download(nameOrFolder, hub, cache)));
  }

  public static Checkpoint open(Path folder) {
    return new Checkpoint(folder.toAbsolutePath());
  }

  private static Path download(String name, HubSettings settings, HubCache cache) {
    if (settings.offline()) {
      throw unavailable(
          name, "not a folder, not in " + settings.cache() + ", and HF_HUB_OFFLINE is set");
    }
    Hub hub = new Hub(settings, name, cache);
    Hub.Revision revision = hub.latest();
    for (String file : FILES) {
      if (!revision.files().contains(file)) {
        throw lacks(name, file);
      }
    }
    // An unsupported architecture is refused before its weights are fetched.
    BertConfig.read(hub.fetch(revision.commit(), CONFIG));
    FILES.forEach(file -> hub.fetch(revision.commit(), file));
    cache.setMain(revision.commit());
    return cache.snapshot(revision.commit());
  }

  /** The one way of saying that there is no model to be had. */
  static InputException unavailable(String name, String cause) {
    return new InputException(
        ("model \"%s\": %s. Give the name of a model on the Hugging Face hub, or a folder with %s"
                + " (on a machine that reaches the hub: hf download NAME --local-dir FOLDER)")
            .formatted(name, cause, String.join(", ", FILES)));
  }

  private static InputException lacks(String model, String file) {
    return new InputException(
        ("%s: has no %s. A model needs %s; save_pretrained in Python transformers writes them,"
                + " also from a vocab.txt or pickled weights, which factmill does not read")
            .formatted(model, file, String.join(", ", FILES)));
  }

  public Path folder() {
    return folder;
  }

  /** The files that {@link #open} needs. In the hub's cache they are symbolic links. */
  public List<Path> files() {
    return FILES.stream().map(folder::resolve).toList();
  }

  /** By logit index. */
  public List<String> labels() {
    return config.labels();
  }

  /** The size of the weights as stored. */
  public long weightBytes() {
    return weightBytes;
  }

  /** The longest pair that the model can read, special tokens included. */
  public int maxTokens() {
    return config.maxTokens();
  }

  /** Depends on every byte of the files and on nothing else. It costs one fast read of them. */
  public String fingerprint() {
    return Fingerprint.of(files().stream().map(Checkpoint::checksums).toList());
  }

  /** A CRC for each block, which is several times faster than a cryptographic hash. */
  private static List<Long> checksums(Path file) {
    List<Long> checksums = new ArrayList<>();
    ByteBuffer block = ByteBuffer.allocateDirect(CHECKSUM_BLOCK_BYTES);
    try (FileChannel channel = FileChannel.open(file)) {
      boolean more = true;
      while (more) {
        more = channel.read(block) >= 0;
        if (!more || !block.hasRemaining()) {
          CRC32C crc = new CRC32C();
          crc.update(block.flip());
          checksums.add(crc.getValue());
          block.clear();
        }
      }
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e, e);
    }
    return checksums;
  }

  BertConfig config() {
    return config;
  }

  Graph graph() {
    return graph;
  }

  WeightSource weights() {
    return weights;
  }
}
