package dev.factmill.wiki;

import dev.factmill.text.FeverText;
import dev.factmill.text.Language;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Titles by the words that mention them. A wrong link costs more than a missing one, so only names
 * count: a mention has its title's capitals, and an ambiguous one links nowhere.
 */
final class Names {
  static final int MAX_WORDS = 10;

  private static final Pattern QUALIFIER = Pattern.compile("(?<=\\S) \\([^()]*\\)$");
  private static final int SHORTEST_CASELESS = 4;

  /**
   * @param key the words without the title's qualifier, such as "(film)"
   * @param spelling the whole title as text would have it
   */
  record Name(String firstTerm, int words, String key, String spelling, String title)
      implements Serializable {}

  /** A title that the first {@code length} characters of a text mention. */
  record Match(String title, int length) {}

  private final Map<String, List<Name>> byKey = new HashMap<>();
  private final Map<String, Integer> mostWordsByFirstTerm = new HashMap<>();
  private final Language language;

  Names(Language language) {
    this.language = language;
  }

  /** Nothing for a title that would match by accident, such as a year, a letter or a stop word. */
  static Optional<Name> nameOf(String title, Language language) throws IOException {
    String spelling = FeverText.title(title);
    String bare = QUALIFIER.matcher(spelling).replaceFirst("");
    List<Word> words = Word.allOf(bare, language);
    if (words.size() > MAX_WORDS
        || words.stream().noneMatch(word -> isTelling(word, bare))
        || (words.size() == 1 && words.get(0).isStopWord(bare, language))) {
      return Optional.empty();
    }
    StringBuilder key = new StringBuilder();
    words.forEach(word -> extend(key, word));
    return Optional.of(
        new Name(words.get(0).term(), words.size(), key.toString(), spelling, title));
  }

  void add(Name name) {
    byKey.computeIfAbsent(name.key, key -> new ArrayList<>(1)).add(name);
    mostWordsByFirstTerm.merge(name.firstTerm, name.words, Math::max);
  }

  /** The longest name of at least {@code minWords} words that the text starts with. */
  Optional<Match> atStartOf(String text, String firstTerm, int minWords) throws IOException {
    int maxWords = mostWordsByFirstTerm.getOrDefault(firstTerm, 0);
    if (maxWords < minWords) {
      return Optional.empty();
    }
    List<Word> words = Word.firstOf(text, maxWords, language);
    Optional<Match> longest = Optional.empty();
    StringBuilder key = new StringBuilder();
    for (int count = 1; count <= words.size(); count++) {
      Word last = words.get(count - 1);
      extend(key, last);
      List<Name> names = count < minWords ? null : byKey.get(key.toString());
      if (names != null) {
        Optional<Name> name = choose(names, text, count);
        if (name.isPresent()) {
          String spelling = name.get().spelling;
          int length = text.startsWith(spelling) ? spelling.length() : last.end();
          longest = Optional.of(new Match(name.get().title, length));
        }
      }
    }
    return longest;
  }

  /** The title that is spelt out, or else the only one of its words, if those are several. */
  private static Optional<Name> choose(List<Name> names, String text, int words) {
    return names.stream()
        .filter(name -> (words > 1 && names.size() == 1) || text.startsWith(name.spelling))
        .max(Comparator.comparing(Name::spelling).thenComparing(Name::title));
  }

  private static void extend(StringBuilder key, Word word) {
    key.append(word.isCapitalised() ? '^' : ' ').append(word.term());
  }

  private static boolean isTelling(Word word, String name) {
    boolean dense =
        Character.isIdeographic(word.initial())
            || Character.UnicodeScript.of(word.initial()) == Character.UnicodeScript.HANGUL;
    if (word.isCapitalised() || dense) {
      return name.length() > 1;
    }
    return word.isCaseless() && name.length() >= SHORTEST_CASELESS;
  }
}
