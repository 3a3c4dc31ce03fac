package dev.factmill.wiki;

import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * A word of a title or a sentence.
 *
 * @param term without case or accents
 * @param initial its first character as written
 */
record Word(String term, int start, int end, int initial) {
  static List<Word> allOf(String text, Language language) throws IOException {
    return firstOf(text, Integer.MAX_VALUE, language);
  }

  static List<Word> firstOf(String text, int count, Language language) throws IOException {
    List<Word> words = new ArrayList<>();
    try (TokenStream stream = Analysers.forNames(language).tokenStream("", text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offsets = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      while (words.size() < count && stream.incrementToken()) {
        int start = offsets.startOffset();
        words.add(new Word(term.toString(), start, offsets.endOffset(), text.codePointAt(start)));
      }
    }
    return words;
  }

  boolean isCapitalised() {
    return Character.isUpperCase(initial);
  }

  /** Whether it is a stop word in the text that it is from. An acronym such as IT is none. */
  boolean isStopWord(String text, Language language) {
    String written = text.substring(start, end);
    return written.chars().skip(1).noneMatch(Character::isUpperCase)
        && Analysers.terms(Analysers.forLanguage(language), written).isEmpty();
  }

  /** Whether it is in a script that has no capitals. */
  boolean isCaseless() {
    return Character.getType(initial) == Character.OTHER_LETTER;
  }
}
