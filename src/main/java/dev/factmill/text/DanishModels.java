package dev.factmill.text;

import dev.factmill.base.InputException;
import dev.factmill.text.Treebank.Sentence;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSSample;
import opennlp.tools.postag.POSTaggerFactory;
import opennlp.tools.postag.POSTaggerME;
import opennlp.tools.sentdetect.SentenceDetectorEvaluator;
import opennlp.tools.sentdetect.SentenceDetectorFactory;
import opennlp.tools.sentdetect.SentenceDetectorME;
import opennlp.tools.sentdetect.SentenceModel;
import opennlp.tools.sentdetect.SentenceSample;
import opennlp.tools.util.ObjectStreamUtils;
import opennlp.tools.util.TrainingParameters;
import opennlp.tools.util.model.BaseModel;

/** Trains the Danish OpenNLP models that factmill ships, from the UD Danish DDT treebank. */
public final class DanishModels {
  /**
   * On the test split, between 0 and 1.
   *
   * @param sentenceF1 of whole sentences, by the model alone, without the splitter's rules
   * @param tagAccuracy of part-of-speech tags, on the treebank's own words
   */
  public record Scores(double sentenceF1, double tagAccuracy) {}

  static final String TRAIN = "da_ddt-train-word-pos.tsv";
  static final String DEV = "da_ddt-ud-dev.conllu";
  static final String TEST = "da_ddt-ud-test.conllu";

  private static final LocalDateTime NO_DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  private DanishModels() {}

  /**
   * Trains on the train and dev splits, writes {@code da-sentences.bin} and {@code da-pos.bin}, and
   * scores them on the test split. The same treebank gives the same bytes.
   */
  public static Scores train(Path treebankFolder, Path outFolder) {
    List<Sentence> training = new ArrayList<>(Treebank.read(treebankFolder.resolve(TRAIN)));
    training.addAll(Treebank.read(treebankFolder.resolve(DEV)));
    List<Sentence> test = Treebank.read(treebankFolder.resolve(TEST));
    try {
      Files.createDirectories(outFolder);
      SentenceModel sentences = trainSentences(training);
      POSModel tags = trainTags(training);
      write(sentences, outFolder.resolve(Models.DANISH_SENTENCES));
      write(tags, outFolder.resolve(Models.DANISH_TAGS));
      return score(sentences, tags, test);
    } catch (IOException e) {
      throw new InputException(
          "cannot train models from " + treebankFolder + " into " + outFolder + ": " + e, e);
    }
  }

  static Scores score(SentenceModel sentences, POSModel tags, List<Sentence> test) {
    SentenceDetectorEvaluator evaluator =
        new SentenceDetectorEvaluator(new SentenceDetectorME(sentences));
    evaluator.evaluateSample(asOneText(test));
    return new Scores(evaluator.getFMeasure().getFMeasure(), accuracy(new Tagger(tags)::tag, test));
  }

  static double accuracy(UnaryOperator<String[]> tagger, List<Sentence> test) {
    int right = 0;
    int all = 0;
    for (Sentence sentence : test) {
      String[] tags = tagger.apply(sentence.words().toArray(String[]::new));
      for (int i = 0; i < tags.length; i++) {
        right += tags[i].equals(sentence.tags().get(i)) ? 1 : 0;
      }
      all += tags.length;
    }
    return (double) right / all;
  }

  private static SentenceModel trainSentences(List<Sentence> training) throws IOException {
    return SentenceDetectorME.train(
        "da",
        ObjectStreamUtils.createObjectStream(asOneText(training)),
        new SentenceDetectorFactory("da", true, null, new char[] {'.', '!', '?'}),
        parameters("MAXENT", 2, 100));
  }

  private static POSModel trainTags(List<Sentence> training) throws IOException {
    List<POSSample> samples =
        training.stream().map(s -> new POSSample(s.words(), s.tags())).toList();
    return POSTaggerME.train(
        "da",
        ObjectStreamUtils.createObjectStream(samples),
        parameters("PERCEPTRON", 2, 20),
        new POSTaggerFactory());
  }

  private static TrainingParameters parameters(String algorithm, int cutoff, int iterations) {
    TrainingParameters parameters = new TrainingParameters();
    parameters.put(TrainingParameters.ALGORITHM_PARAM, algorithm);
    parameters.put(TrainingParameters.CUTOFF_PARAM, cutoff);
    parameters.put(TrainingParameters.ITERATIONS_PARAM, iterations);
    parameters.put("DataIndexer", "OnePass");
    return parameters;
  }

  private static SentenceSample asOneText(List<Sentence> sentences) {
    StringBuilder text = new StringBuilder();
    var spans = new opennlp.tools.util.Span[sentences.size()];
    for (int i = 0; i < spans.length; i++) {
      int start = text.length();
      spans[i] = new opennlp.tools.util.Span(start, text.append(sentences.get(i).text()).length());
      text.append(' ');
    }
    return new SentenceSample(text, spans);
  }

  /** OpenNLP's own format, less the times of day that it puts in the archive and its manifest. */
  private static void write(BaseModel model, Path file) throws IOException {
    ByteArrayOutputStream dated = new ByteArrayOutputStream();
    model.serialize(dated);
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(dated.toByteArray()));
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        ZipEntry undated = new ZipEntry(entry.getName());
        undated.setTimeLocal(NO_DATE);
        out.putNextEntry(undated);
        byte[] bytes = in.readAllBytes();
        out.write(entry.getName().equals("manifest.properties") ? undate(bytes) : bytes);
      }
    }
  }

  private static byte[] undate(byte[] manifest) {
    return new String(manifest, StandardCharsets.ISO_8859_1)
        .lines()
        .filter(line -> !line.startsWith("#") && !line.startsWith("Timestamp="))
        .collect(Collectors.joining("\n", "", "\n"))
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
