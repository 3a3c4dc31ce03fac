package dev.factmill.datasets;

import dev.factmill.text.Analysers;
import dev.factmill.text.Language;
import dev.factmill.text.Span;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers and the parts of dates in a text, and draws others to stand in their place. It
 * passes over what belongs to a word or a name: {@code 1990s}, {@code B-29}, {@code Apollo 11},
 * {@code Brian May}.
 */
public final class Quantities {
  /** Only one of the same kind can stand in for another. */
  public enum Kind {
    YEAR,
    MONTH,
    DAY,
    NUMBER
  }

  /** One quantity, as the text writes it. */
  public record Quantity(Kind kind, String text, Span span) {}

  /** A full stop after a digit may make an ordinal, as in "3. maj", so it parts nothing. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "[\\p{L}\\p{M}\\p{N}]++(?:(?:[-/]|[.,:](?=\\d))[\\p{L}\\p{M}\\p{N}]++)*+|(?!(?<=\\d)\\.)\\S");

  private static final Pattern NUMBER = Pattern.compile("[1-9]\\d*+(?:[.,]\\d++)*+");
  private static final Pattern YEAR = Pattern.compile("1\\d{3}|20\\d\\d");
  private static final Pattern DAY = Pattern.compile("[12]\\d?|3[01]?|[4-9]");
  private static final int MOST_YEARS_APART = 20;
  private static final int DAYS_OF_EVERY_MONTH = 28;
  private static final Map<Language, Quantities> LOADED = new ConcurrentHashMap<>();

  private final Language language;

  /** The twelve names as dates have them, and then as they stand alone. */
  private final List<String> months;

  private Quantities(Language language) {
    this.language = language;
    months =
        Stream.of(TextStyle.FULL, TextStyle.FULL_STANDALONE)
            .flatMap(
                style ->
                    Stream.of(Month.values()).map(m -> m.getDisplayName(style, language.locale())))
            .toList();
  }

  public static Quantities of(Language language) {
    return LOADED.computeIfAbsent(language, Quantities::new);
  }

  /** In order. Numbers are those in the digits 0 to 9. */
  public List<Quantity> in(String text) {
    List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
    List<Quantity> found = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      MatchResult token = tokens.get(i);
      Kind kind =
          kind(
              i == 0 ? "" : tokens.get(i - 1).group(),
              token.group(),
              i + 1 == tokens.size() ? "" : tokens.get(i + 1).group());
      if (kind != null) {
        found.add(new Quantity(kind, token.group(), new Span(token.start(), token.end())));
      }
    }
    return found;
  }

  /** A different value of the same kind and shape, so that its look does not give it away. */
  public String other(Quantity quantity, RandomGenerator random) {
    String drawn;
    do {
      drawn = draw(quantity, random);
    } while (drawn.equals(quantity.text()));
    return drawn;
  }

  private String draw(Quantity quantity, RandomGenerator random) {
    String text = quantity.text();
    return switch (quantity.kind()) {
      case YEAR -> {
        int year = Integer.parseInt(text);
        yield Integer.toString(
            random.nextInt(
                Math.max(1000, year - MOST_YEARS_APART), Math.min(2100, year + MOST_YEARS_APART)));
      }
      case MONTH -> otherMonth(months.indexOf(text), random);
      case DAY -> Integer.toString(random.nextInt(1, DAYS_OF_EVERY_MONTH + 1));
      // Never 1, which would need another noun after it.
      case NUMBER -> random.nextInt(2, 10) + text.substring(1);
    };
  }

  /** One that has all the days of this one, so that the date exists. */
  private String otherMonth(int place, RandomGenerator random) {
    Month[] all = Month.values();
    int drawn;
    do {
      drawn = random.nextInt(all.length);
    } while (all[drawn].maxLength() < all[place % all.length].maxLength());
    return months.get(place - place % all.length + drawn);
  }

  private @Nullable Kind kind(String before, String token, String after) {
    if (NUMBER.matcher(token).matches()) {
      if ((months.contains(before) || months.contains(after)) && DAY.matcher(token).matches()) {
        return Kind.DAY;
      }
      if (isName(before)) {
        return null;
      }
      return YEAR.matcher(token).matches() ? Kind.YEAR : Kind.NUMBER;
    }
    if (!months.contains(token)) {
      return null;
    }
    boolean dated = NUMBER.matcher(before).matches() || NUMBER.matcher(after).matches();
    return !isName(before) && (dated || !(before.isEmpty() || isName(after))) ? Kind.MONTH : null;
  }

  private boolean isName(String word) {
    return !word.isEmpty()
        && Character.isUpperCase(word.codePointAt(0))
        && !months.contains(word)
        && !Analysers.terms(Analysers.forLanguage(language), word).isEmpty();
  }
}
