package dev.factmill.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;

/** Finds the sentences of a paragraph. Not thread-safe: make one per task. */
public final class SentenceSplitter {
  private final BreakIterator breaks;

  private SentenceSplitter(Language language) {
    breaks = BreakIterator.getSentenceInstance(new ULocale(language.base().code() + "@ss=standard"));
  }

  public static SentenceSplitter forLanguage(Language language) {
    return new SentenceSplitter(language);
  }

  /** Trimmed, non-empty spans, in order, that cover everything but white space. */
  public List<Span> split(String paragraph) {
    List<Span> spans = new ArrayList<>();
    breaks.setText(paragraph);
    for (int from = 0, to; (to = breaks.next()) != BreakIterator.DONE; from = to) {
      int start = from;
      int end = to;
      while (start < end && Character.isWhitespace(paragraph.charAt(start))) {
        start++;
      }
      while (start < end && Character.isWhitespace(paragraph.charAt(end - 1))) {
        end--;
      }
      if (start < end) {
        spans.add(new Span(start, end));
      }
    }
    return spans;
  }
}
