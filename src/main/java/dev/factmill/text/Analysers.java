package dev.factmill.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Lucene analysers by language. They are shared and thread-safe: never close one. */
public final class Analysers {
  private static final Analyzer ENGLISH = new EnglishAnalyzer();
  private static final Analyzer DANISH = new DanishAnalyzer();
  private static final Analyzer PLAIN = new StandardAnalyzer();

  private Analysers() {}

  /** For search: stemmed, with no stop words. */
  public static Analyzer forLanguage(Language language) {
    return switch (language.base().code()) {
      case "en" -> ENGLISH;
      case "da" -> DANISH;
      default -> PLAIN;
    };
  }

  /** For matching titles word by word: nothing is stemmed or dropped. */
  public static Analyzer forNames(Language language) {
    return PLAIN;
  }

  /** The text's terms, in order. */
  public static List<String> terms(Analyzer analyser, String text) {
    List<String> terms = new ArrayList<>();
    try (TokenStream stream = analyser.tokenStream("", text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        terms.add(term.toString());
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return terms;
  }
}
