package dev.factmill.text;

import dev.factmill.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads Universal Dependencies sentences: CoNLL-U, or lines of word, tab and tag. */
final class Treebank {
  record Sentence(String text, List<String> words, List<String> tags) {}

  private static final String TEXT = "# text = ";
  private static final int CONLLU_COLUMNS = 10;
  private static final Pattern LOOSE_QUOTES = Pattern.compile("\" ([^\"]*) \"");

  private Treebank() {}

  static List<Sentence> read(Path file) {
    List<String> lines;
    try {
      lines = new ArrayList<>(Files.readAllLines(file));
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read as a UTF-8 treebank file: " + e, e);
    }
    lines.add("");
    List<Sentence> sentences = new ArrayList<>();
    String text = "";
    List<String> words = new ArrayList<>();
    List<String> tags = new ArrayList<>();
    for (int number = 1; number <= lines.size(); number++) {
      String line = lines.get(number - 1);
      String[] columns = line.split("\t", -1);
      if (line.startsWith(TEXT)) {
        text = line.substring(TEXT.length());
      } else if (columns.length == 2) {
        words.add(columns[0]);
        // The one tag that was renamed after UD 1.
        tags.add(columns[1].equals("CONJ") ? "CCONJ" : columns[1]);
      } else if (columns.length == CONLLU_COLUMNS) {
        // Other ids are ranges of words, and words that were left unsaid.
        if (StringUtils.isNumeric(columns[0])) {
          words.add(columns[1]);
          tags.add(columns[3]);
        }
      } else if (line.isBlank() && !words.isEmpty()) {
        sentences.add(new Sentence(text.isEmpty() ? join(words) : text, words, tags));
        text = "";
        words = new ArrayList<>();
        tags = new ArrayList<>();
      } else if (!line.isBlank() && !line.startsWith("#")) {
        throw new InputException(
            file + ", line " + number + ": expected 2 or 10 columns, found " + columns.length);
      }
    }
    if (sentences.isEmpty()) {
      throw new InputException(file + ": holds no sentences");
    }
    return sentences;
  }

  private static String join(List<String> words) {
    return FeverText.plain(LOOSE_QUOTES.matcher(String.join(" ", words)).replaceAll("\"$1\""));
  }
}
