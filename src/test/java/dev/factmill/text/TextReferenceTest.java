package dev.factmill.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.text.Treebank.Sentence;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import opennlp.tools.postag.POSModel;
import opennlp.tools.postag.POSTaggerME;
import opennlp.tools.sentdetect.SentenceDetectorME;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of docs/languages.md, and holds them. */
@Tag("reference")
class TextReferenceTest {
  private static final Path DATA =
      Path.of(System.getProperty("factmill.shared", "../shared")).resolve("data");
  private static final Path DANISH = DATA.resolve("ud-danish-ddt");
  private static final Pattern FINAL_MARK = Pattern.compile("[.!?][\"') ]*$");

  @TempDir Path folder;

  @Test
  void theShippedDanishModelsAreWhatTrainingGives() throws IOException {
    DanishModels.Scores shipped =
        DanishModels.score(
            Models.sentences(Language.DANISH).orElseThrow(),
            Models.tags(Language.DANISH).orElseThrow(),
            Treebank.read(DANISH.resolve(DanishModels.TEST)));
    System.out.println(shipped);
    assertThat(shipped.tagAccuracy()).isGreaterThan(0.93);
    assertThat(shipped.sentenceF1()).isGreaterThan(0.80);
    assertThat(DanishModels.train(DANISH, folder)).isEqualTo(shipped);
    for (String model : List.of(Models.DANISH_SENTENCES, Models.DANISH_TAGS)) {
      try (InputStream in = Models.class.getResourceAsStream(model)) {
        assertThat(folder.resolve(model)).hasBinaryContent(in.readAllBytes());
      }
    }
  }

  @Test
  void aBeamOfOneTagsAsWellAsOpenNlpsOwnSearch() throws IOException {
    POSModel model = Models.tags(Language.ENGLISH).orElseThrow();
    List<Sentence> test = englishTest();
    double greedy = DanishModels.accuracy(new Tagger(model)::tag, test);
    double searched = DanishModels.accuracy(new POSTaggerME(model)::tag, test);
    System.out.printf("English tags: %.4f; with OpenNLP's beam %.4f%n", greedy, searched);
    assertThat(greedy).isGreaterThan(searched - 0.01);
  }

  @Test
  void splitsFeverPages() throws IOException {
    assertBoundaries("FEVER, plain", Language.ENGLISH, feverPages(FeverText::plain), 0.985);
    assertBoundaries("FEVER, tokenised", Language.ENGLISH, feverPages(line -> line), 0.985);
  }

  @Test
  void splitsTreebanks() throws IOException {
    List<Sentence> danish = Treebank.read(DANISH.resolve(DanishModels.TEST));
    assertBoundaries("UD Danish", Language.DANISH, List.of(texts(danish)), 0.97);
    assertBoundaries("UD English", Language.ENGLISH, List.of(texts(englishTest())), 0.90);
  }

  @Test
  void splitsDanishAbstractsIntoSentencesOfAUsualLength() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String row : Files.readAllLines(unzip("dawiki-abstracts/corpus.jsonl.gz"))) {
      texts.add(Json.MAPPER.readTree(row).get("text").asText());
    }
    SentenceSplitter splitter = SentenceSplitter.forLanguage(Language.DANISH);
    double characters = texts.stream().mapToInt(String::length).sum();
    int sentences = texts.stream().mapToInt(text -> splitter.split(text).size()).sum();
    double seconds = bestSeconds(() -> texts.forEach(splitter::split));
    System.out.printf("Splitting: %.0f million characters a second%n", characters / seconds / 1e6);
    assertThat(characters / sentences).isBetween(80.0, 130.0);
  }

  @Test
  void aTitleThatAClaimSpellsOutIsOneOfItsPhrases() throws IOException {
    Path english = unzip("fever-train-sentences/pairs.jsonl.gz");
    assertTitlesFound(Language.ENGLISH, english, "/page", 0.92);
    assertTitlesFound(
        Language.DANISH, DATA.resolve("danish-claims/train.jsonl"), "/entity/0", 0.84);
  }

  private static void assertTitlesFound(Language language, Path file, String page, double least)
      throws IOException {
    NounPhrases phrases = NounPhrases.forLanguage(language);
    List<String> claims = new ArrayList<>();
    int found = 0;
    for (String line : Files.readAllLines(file)) {
      JsonNode row = Json.MAPPER.readTree(line);
      String claim = row.get("claim").asText();
      String title = FeverText.title(row.at(page).asText("")).replaceFirst(" \\(.*", "");
      if (!title.isEmpty() && claim.contains(title)) {
        claims.add(claim);
        found += phrases.in(claim).contains(title) ? 1 : 0;
      }
    }
    double millis = 1000 * bestSeconds(() -> claims.forEach(phrases::in)) / claims.size();
    System.out.printf("%s: %d of %d titles, %.3f ms%n", language, found, claims.size(), millis);
    assertThat((double) found / claims.size()).isGreaterThan(least);
  }

  private static double bestSeconds(Runnable work) {
    long best = Long.MAX_VALUE;
    for (int run = 0; run < 10; run++) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      work.run();
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
    return best / 1e9;
  }

  private static void assertBoundaries(
      String name, Language language, List<List<String>> documents, double leastF1) {
    SentenceSplitter splitter = SentenceSplitter.forLanguage(language);
    SentenceDetectorME model = new SentenceDetectorME(Models.sentences(language).orElseThrow());
    double f1 = boundaryF1(documents, text -> splitter.split(text).stream().map(Span::end));
    double alone =
        boundaryF1(documents, text -> Stream.of(model.sentPosDetect(text)).map(s -> s.getEnd()));
    System.out.printf("%s: F1 %.4f; OpenNLP alone %.4f%n", name, f1, alone);
    assertThat(f1).as(name).isGreaterThan(leastF1);
  }

  /**
   * Headings and list items, which end in no mark, are left out: no splitter can find their end.
   */
  private static double boundaryF1(
      List<List<String>> documents, Function<String, Stream<Integer>> ends) {
    int agreed = 0;
    int total = 0;
    for (List<String> sentences : documents) {
      StringBuilder text = new StringBuilder();
      Set<Integer> gold = new HashSet<>();
      for (String sentence : sentences) {
        if (FINAL_MARK.matcher(sentence).find()) {
          if (!text.isEmpty()) {
            gold.add(text.length());
            text.append(' ');
          }
          text.append(sentence.strip());
        }
      }
      List<Integer> found = ends.apply(text.toString()).filter(e -> e < text.length()).toList();
      total += gold.size() + found.size();
      gold.retainAll(found);
      agreed += gold.size();
    }
    return 2.0 * agreed / total;
  }

  private List<List<String>> feverPages(UnaryOperator<String> form) throws IOException {
    List<List<String>> pages = new ArrayList<>();
    for (String row : Files.readAllLines(unzip("fever-dev-subset/wiki-pages.jsonl.gz"))) {
      JsonNode lines = Json.MAPPER.readTree(row).get("lines");
      pages.add(
          lines
              .asText()
              .lines()
              .map(line -> line.split("\t", -1))
              .filter(columns -> columns.length > 1)
              .map(columns -> form.apply(columns[1]))
              .toList());
    }
    return pages;
  }

  private List<Sentence> englishTest() throws IOException {
    return Treebank.read(unzip("ud-english-ewt/en_ewt-ud-test.conllu.gz"));
  }

  private static List<String> texts(List<Sentence> sentences) {
    return sentences.stream().map(Sentence::text).toList();
  }

  private Path unzip(String file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(DATA.resolve(file)))) {
      return Files.write(folder.resolve("unzipped"), in.readAllBytes());
    }
  }
}
