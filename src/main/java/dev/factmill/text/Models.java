package dev.factmill.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import opennlp.tools.postag.POSModel;
import opennlp.tools.sentdetect.SentenceModel;
import org.apache.commons.io.function.IOFunction;

/** The OpenNLP models on the class path, each loaded once per JVM, when first asked for. */
final class Models {
  static final String DANISH_SENTENCES = "da-sentences.bin";
  static final String DANISH_TAGS = "da-pos.bin";

  private static final Map<String, String> SENTENCE_FILES =
      Map.of("en", "/opennlp-en-ud-ewt-sentence-1.3-2.5.4.bin", "da", DANISH_SENTENCES);
  private static final Map<String, String> TAG_FILES =
      Map.of("en", "/opennlp-en-ud-ewt-pos-1.3-2.5.4.bin", "da", DANISH_TAGS);

  private static final Map<String, SentenceModel> SENTENCES = new ConcurrentHashMap<>();
  private static final Map<String, POSModel> TAGS = new ConcurrentHashMap<>();

  private Models() {}

  static Optional<SentenceModel> sentences(Language language) {
    return Optional.ofNullable(SENTENCE_FILES.get(language.base().code()))
        .map(file -> SENTENCES.computeIfAbsent(file, f -> load(f, SentenceModel::new)));
  }

  static Optional<POSModel> tags(Language language) {
    return Optional.ofNullable(TAG_FILES.get(language.base().code()))
        .map(file -> TAGS.computeIfAbsent(file, f -> load(f, POSModel::new)));
  }

  private static <M> M load(String file, IOFunction<InputStream, M> reader) {
    try (InputStream in = Models.class.getResourceAsStream(file)) {
      return reader.apply(Objects.requireNonNull(in, file + " is not on the class path"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
