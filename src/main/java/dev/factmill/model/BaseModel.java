package dev.factmill.model;

import dev.factmill.base.InputException;
import dev.factmill.engine.DropoutMasks;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;

/** The folder of a pretrained encoder or of a classifier, checked but not loaded. */
public final class BaseModel {
  /** The heads of pretraining, and the classifier's, which is checked where it is kept. */
  private static final Pattern HEADS =
      Pattern.compile("(cls|lm_head|lm_predictions|mask_predictions|pooler|classifier)\\..*");

  /** The deviation with which BERT's weights start. */
  private static final double INITIAL_DEVIATION = 0.02;

  /** A trained number has a value, a gradient, two moments and a bf16 copy or two. */
  private static final int BYTES_PER_TRAINED_NUMBER = 20;

  /** As measured on BERT-base, which keeps 0.6 MB a token in bf16. */
  private static final int KEPT_STATES_PER_LAYER = 32;

  private final ModelFiles folder;

  /** What the model's names have in front of the file's: an encoder saved alone has no root. */
  private final String missingRoot;

  /** Under the model's names. BERT's pooler is one of them only if the file has it. */
  private final List<Weight> encoder;

  private BaseModel(ModelFiles folder) {
    this.folder = folder;
    String root = folder.config().family().root + ".";
    Set<String> names = folder.weights().names();
    missingRoot = names.stream().anyMatch(name -> name.startsWith(root)) ? "" : root;
    boolean pooler = names.stream().anyMatch(name -> name.contains(Bert.POOLER));
    encoder =
        Bert.classifier(folder.config()).weights().stream()
            .filter(weight -> weight.name().startsWith(root))
            .filter(weight -> pooler || !weight.name().contains(Bert.POOLER))
            .toList();
    folder.check(encoder.stream().map(this::asStored).toList(), HEADS.asMatchPredicate());
  }

  /** A folder, or else a model of the Hugging Face hub, which is downloaded unless it is cached. */
  public static BaseModel locate(String nameOrFolder) {
    return new BaseModel(ModelFiles.locate(nameOrFolder, new HubSettings(System.getenv())));
  }

  public static BaseModel open(Path folder) {
    return new BaseModel(new ModelFiles(folder));
  }

  /** The files that {@link #open} needs. In the hub's cache they are symbolic links. */
  public List<Path> files() {
    return folder.files();
  }

  /** Those of its classifier head, by logit index; empty if it has none. */
  public List<String> labels() {
    return folder.hasClassifier() ? folder.config().labels() : List.of();
  }

  public Architecture architecture() {
    return folder.config().architecture();
  }

  /** Depends on every byte of the files and on nothing else. */
  public String fingerprint() {
    return folder.fingerprint();
  }

  /** About what a worker's weights, gradients and optimiser take, outside the heap. */
  public long trainingBytes(boolean freezeWordEmbeddings) {
    return BYTES_PER_TRAINED_NUMBER
        * encoder.stream()
            .filter(weight -> !(freezeWordEmbeddings && Bert.isWordTable(weight)))
            .mapToLong(Weight::size)
            .sum();
  }

  /**
   * About what a worker's cores keep for their way back.
   *
   * @param rowTokens the most in a row, which is never divided
   */
  public long activationBytes(int batchTokens, int cores, long rowTokens, Precision precision) {
    long tokens =
        Math.max(rowTokens, (long) cores * Batches.sharing(batchTokens, cores).maxTokens());
    BertConfig config = folder.config();
    int numberBytes = precision == Precision.BF16 ? 2 : 4;
    return tokens * config.layers() * config.hidden() * KEPT_STATES_PER_LAYER * numberBytes;
  }

  ModelFiles folder() {
    return folder;
  }

  /** The weights with which a classifier with this head starts. */
  WeightSource start(Head head, long seed) {
    if (head.fresh()) {
      Set<Weight> stored = Set.copyOf(encoder);
      return weight ->
          stored.contains(weight) || isStoredPooler(weight)
              ? folder.weights().read(asStored(weight))
              : draw(weight, seed);
    }
    Checkpoint classifier = new Checkpoint(folder);
    if (labels().size() != head.labels().size() || architecture() != head.architecture()) {
      throw new InputException(
          "%s: its head, with the labels %s, cannot be kept for %s by %s"
              .formatted(folder.path(), labels(), head.labels(), head.architecture().text()));
    }
    return classifier.weights();
  }

  /** RoBERTa and DeBERTa have a pooler only once they are classifiers. */
  private boolean isStoredPooler(Weight weight) {
    return missingRoot.isEmpty()
        && weight.name().startsWith(folder.config().family().pooler)
        && folder.weights().names().contains(weight.name());
  }

  private Weight asStored(Weight weight) {
    return new Weight(weight.name().substring(missingRoot.length()), weight.shape());
  }

  /** A normal matrix, or a zero bias. */
  private static WeightSource.Values draw(Weight weight, long seed) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(Math.toIntExact(weight.size() * Float.BYTES));
    FloatBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    Random random = new Random(DropoutMasks.mix(seed, weight.name().hashCode()));
    double deviation = TransformerXh.initialDeviation(weight).orElse(INITIAL_DEVIATION);
    while (weight.shape().size() > 1 && numbers.hasRemaining()) {
      numbers.put((float) (deviation * random.nextGaussian()));
    }
    return new WeightSource.Values(WeightSource.Format.F32, bytes);
  }
}
