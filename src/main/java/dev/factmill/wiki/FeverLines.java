package dev.factmill.wiki;

import dev.factmill.text.FeverText;
import dev.factmill.wiki.Page.Link;
import dev.factmill.wiki.Page.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Reads FEVER's {@code lines}: rows of a number, a sentence, then pairs of anchor and target. */
final class FeverLines {
  private static final int MAX_DIGITS = 6;

  private FeverLines() {}

  /**
   * The sentences that are not empty, by their stated numbers.
   *
   * @param normalise gives the title that a link's target names
   */
  static List<Passage> parse(String lines, UnaryOperator<String> normalise) {
    List<Passage> sentences = new ArrayList<>();
    for (String row : StringUtils.split(lines, '\n')) {
      String[] fields = row.split("\t", -1);
      if (fields.length > 1 && isNumber(fields[0]) && !fields[1].isBlank()) {
        String text = FeverText.unescape(fields[1].strip());
        sentences.add(new Passage(Integer.parseInt(fields[0]), text, links(fields, normalise)));
      }
    }
    sentences.sort(Comparator.comparingInt(Passage::line));
    return sentences;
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
