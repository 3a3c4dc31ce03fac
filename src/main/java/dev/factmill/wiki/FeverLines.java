package dev.factmill.wiki;

import dev.factmill.text.FeverText;
import dev.factmill.wiki.Page.Link;
import dev.factmill.wiki.Page.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Reads FEVER's {@code lines}: rows of a number, a sentence, then pairs of anchor and target. */
final class FeverLines {
  private static final int MAX_DIGITS = 6;

  private FeverLines() {}

  /**
   * The sentences that are not empty, by their stated numbers. One that repeats a number goes last,
   * under a new one, so that the others keep those by which gold evidence names them.
   *
   * @param normalise gives the title that a link's target names
   */
  static List<Passage> parse(String lines, UnaryOperator<String> normalise) {
    NavigableMap<Integer, Passage> sentences = new TreeMap<>();
    List<Passage> repeats = new ArrayList<>();
    for (String row : StringUtils.split(lines, '\n')) {
      String[] fields = row.split("\t", -1);
      if (fields.length > 1 && isNumber(fields[0]) && !fields[1].isBlank()) {
        String text = FeverText.unescape(fields[1].strip());
        Passage sentence = new Passage(Integer.parseInt(fields[0]), text, links(fields, normalise));
        if (sentences.putIfAbsent(sentence.line(), sentence) != null) {
          repeats.add(sentence);
        }
      }
    }
    for (Passage repeat : repeats) {
      int line = sentences.lastKey() + 1;
      sentences.put(line, new Passage(line, repeat.text(), repeat.links()));
    }
    return List.copyOf(sentences.values());
  }

  private static boolean isNumber(String field) {
    return field.length() <= MAX_DIGITS && StringUtils.isNumeric(field);
  }

  private static List<Link> links(String[] fields, UnaryOperator<String> normalise) {
    List<Link> links = new ArrayList<>();
    for (int i = 2; i + 1 < fields.length; i += 2) {
      String target = normalise.apply(fields[i + 1]);
      if (!target.isEmpty()) {
        links.add(new Link(0, FeverText.unescape(fields[i]), FeverText.pageId(target)));
      }
    }
    return links;
  }
}
