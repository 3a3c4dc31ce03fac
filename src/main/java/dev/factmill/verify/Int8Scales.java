package dev.factmill.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.engine.Ranges;
import dev.factmill.engine.torch.Processor;
import dev.factmill.model.Architecture;
import dev.factmill.model.Checkpoint;
import dev.factmill.model.HubSettings;
import dev.factmill.model.PairClassifier;
import dev.factmill.model.TextPair;
import dev.factmill.verify.Compute.Int8;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.api.java.function.Function0;

/**
 * What int8 needs to run one model, and how well it does. Both are measured on bundled pairs, once,
 * and kept in the user's cache.
 *
 * @param error by how much int8 moves the gap between two logits, as a root mean square
 */
record Int8Scales(Ranges ranges, double error) implements Serializable {
  /** Of the pairs, and of how an engine uses the ranges. */
  static final int VERSION = 2;

  /** In a narrower model the linear layers are too small a part of the work. */
  private static final int NARROWEST = 256;

  /** Beyond it, too many verdicts are close calls. */
  private static final double LARGEST_ERROR = 0.4;

  private static final double ERRORS_IN_A_MARGIN = 2.5;

  /** Empty if the model is not to run in int8. */
  static Optional<Int8Scales> of(Checkpoint checkpoint, Tier exact, boolean evidenceFirst) {
    SharedModel model = exact.model();
    Int8 wish = model.compute().int8();
    boolean forced = wish == Int8.ALWAYS;
    if (wish == Int8.NEVER || (!forced && checkpoint.width() < NARROWEST)) {
      return Optional.empty();
    }
    Processor processor = Compute.whereModelsRun(Processor::current);
    if (checkpoint.architecture() != Architecture.CONCAT || !processor.hasInt8()) {
      if (forced) {
        throw new InputException(
            "int8 needs a concat verifier, and a processor with AVX2; use --precision auto");
      }
      return Optional.empty();
    }
    String key =
        Fingerprint.of(
            VERSION,
            model.checksum(),
            model.options().precision(),
            model.options().maxTokens(),
            evidenceFirst,
            processor.hasVnni());
    Path file = cache().resolve(key + ".json");
    Int8Scales scales;
    try {
      scales = Json.MAPPER.readValue(file.toFile(), Int8Scales.class);
    } catch (IOException absentOrDamaged) {
      scales = Compute.whereModelsRun(measuring(exact, evidenceFirst));
      scales.keep(file);
    }
    return Optional.of(scales).filter(measured -> forced || measured.error <= LARGEST_ERROR);
  }

  /** A verdict that a smaller change of a logit would overturn is a close call. */
  double margin() {
    return ERRORS_IN_A_MARGIN * error;
  }

  /** On a cluster, this travels to a task. */
  static Function0<Int8Scales> measuring(Tier exact, boolean evidenceFirst) {
    return () -> exact.use(model -> measure(model, evidenceFirst));
  }

  private static Int8Scales measure(PairClassifier model, boolean evidenceFirst)
      throws IOException {
    List<TextPair> unseen = pairs(1, evidenceFirst);
    // This comes first, as it names damaged weights.
    List<float[]> exact = model.logits(unseen);
    Ranges ranges = model.observe(pairs(0, evidenceFirst));
    List<float[]> rough = model.logits(unseen, ranges);
    double squares = 0;
    for (int i = 0; i < unseen.size(); i++) {
      squares += Math.pow(widestGap(exact.get(i), rough.get(i)), 2);
    }
    return new Int8Scales(ranges, Math.sqrt(squares / unseen.size()));
  }

  private static double widestGap(float[] exact, float[] rough) {
    DoubleSummaryStatistics moves =
        IntStream.range(0, exact.length).mapToDouble(i -> rough[i] - exact[i]).summaryStatistics();
    return moves.getMax() - moves.getMin();
  }

  /** Those of every other passage. */
  private static List<TextPair> pairs(int first, boolean evidenceFirst) throws IOException {
    List<String> lines =
        IOUtils.toString(Int8Scales.class.getResource("calibration.txt"), UTF_8)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .toList();
    List<TextPair> pairs = new ArrayList<>();
    for (int line = first; line < lines.size(); line += 2) {
      List<String> texts = List.of(lines.get(line).split(" \\| "));
      String passage = texts.get(0);
      for (String claim : texts.subList(1, texts.size())) {
        pairs.add(evidenceFirst ? new TextPair(passage, claim) : new TextPair(claim, passage));
      }
    }
    return pairs;
  }

  private static Path cache() {
    return HubSettings.userCaches().resolve("factmill/int8");
  }

  private void keep(Path file) {
    try {
      Path draft = Files.createTempFile(Files.createDirectories(cache()), "draft", null);
      Json.MAPPER.writeValue(draft.toFile(), this);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException unwritable) {
      // The next run measures again, which takes seconds and gives the same numbers.
    }
  }
}
