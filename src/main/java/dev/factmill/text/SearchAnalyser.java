package dev.factmill.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** A stock Lucene analyser, fed evenly spelt text. Offsets refer to that text, not the input. */
final class SearchAnalyser extends AnalyzerWrapper {
  private static final Set<String> BARE_GENITIVE = Set.of("da", "no", "nb", "nn", "sv", "de");

  private final Analyzer stock;
  private final Spelling spelling;
  private final boolean bareGenitive;

  SearchAnalyser(Analyzer stock, Language language) {
    super(GLOBAL_REUSE_STRATEGY);
    this.stock = stock;
    this.spelling = Spelling.forSearch(language);
    this.bareGenitive = BARE_GENITIVE.contains(language.base().code());
  }

  @Override
  protected Analyzer getWrappedAnalyzer(String field) {
    return stock;
  }

  @Override
  protected Reader wrapReader(String field, Reader reader) {
    try {
      return new StringReader(spelling.even(IOUtils.toString(reader)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents parts) {
    return bareGenitive
        ? new TokenStreamComponents(parts.getSource(), new GenitiveFilter(parts.getTokenStream()))
        : parts;
  }

  /**
   * The stemmers take a genitive s only after some letters, which leaves "Perus" and "Haitis". This
   * takes it from every stem, so "pris" and "prisen" still meet.
   */
  private static final class GenitiveFilter extends TokenFilter {
    private static final int SHORTEST_NAME = 3;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

    GenitiveFilter(TokenStream input) {
      super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
      if (!input.incrementToken()) {
        return false;
      }
      int last = term.length() - 1;
      if (last >= SHORTEST_NAME && term.charAt(last) == 's') {
        term.setLength(last);
      }
      return true;
    }
  }
}
