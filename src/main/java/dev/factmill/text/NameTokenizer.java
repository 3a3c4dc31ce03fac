package dev.factmill.text;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * Runs of letters and digits, in lower case and without accents. All punctuation separates, so that
 * "J.K. Rowling" equals "J. K. Rowling" and "l'Italie" holds "Italie". Offsets are exact.
 */
final class NameTokenizer extends Tokenizer {
  /** As in Lucene's tokenisers, which keeps every term short enough to index. */
  private static final int LONGEST_WORD = 255;

  private static final int FIRST_UNSPACED = 0xe00;

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final Spelling spelling;
  private String text = "";
  private int at;

  NameTokenizer(Spelling spelling) {
    this.spelling = spelling;
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    text = IOUtils.toString(input);
    at = 0;
  }

  @Override
  public boolean incrementToken() {
    while (at < text.length() && !Character.isLetterOrDigit(text.codePointAt(at))) {
      at += Spelling.isPossessive(text, at) ? 2 : 1;
    }
    if (at == text.length()) {
      return false;
    }
    int start = at;
    int first = text.codePointAt(at);
    boolean alone = standsAlone(first);
    int allBits = first;
    at += Character.charCount(first);
    while (at < text.length() && at - start < LONGEST_WORD) {
      int c = text.codePointAt(at);
      if (!attaches(c) && (alone || !Character.isLetterOrDigit(c) || standsAlone(c))) {
        break;
      }
      allBits |= c;
      at += Character.charCount(c);
    }
    clearAttributes();
    String word = text.substring(start, at);
    term.append(allBits < 0x80 ? word.toLowerCase(Locale.ROOT) : fold(word));
    offsets.setOffset(start, at);
    return true;
  }

  @Override
  public void end() throws IOException {
    super.end();
    offsets.setOffset(text.length(), text.length());
  }

  private String fold(String word) {
    String lower = spelling.even(word).toLowerCase(Locale.ROOT);
    if (Character.UnicodeScript.of(word.codePointAt(0)) != Character.UnicodeScript.GREEK) {
      return lower;
    }
    StringBuilder bare = new StringBuilder();
    Normalizer.normalize(lower, Normalizer.Form.NFD)
        .codePoints()
        .filter(c -> !Spelling.isSilent(c))
        .forEach(bare::appendCodePoint);
    return bare.toString();
  }

  /** Marks, and the vowels and finals of a decomposed Hangul syllable. */
  private static boolean attaches(int c) {
    if (c < 0x80) {
      return false;
    }
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || Spelling.isSilent(c)
        || (c >= 0x1160 && c <= 0x11ff);
  }

  /** In these scripts no space need stand between a name and the next word. */
  private static boolean standsAlone(int c) {
    return c >= FIRST_UNSPACED
        && switch (Character.UnicodeScript.of(c)) {
          case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
          default -> c == 'ー';
        };
  }
}
