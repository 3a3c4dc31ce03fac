package dev.factmill.text;

import static dev.factmill.text.Characters.at;

import dev.factmill.text.Conventions.Abbreviation;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides whether a stop ends its sentence. The rules are the same for every language. */
final class StopRules {
  /** A longer word that no list holds is not taken for an abbreviation. */
  private static final int LONGEST_UNLISTED = 4;

  private static final Pattern ORDINAL = Pattern.compile("(\\d{1,3}\\.[-–])?\\d{1,3}|[IVX]{2,5}");
  private static final Pattern INITIALS =
      Pattern.compile("\\p{L}\\p{M}*|(\\p{L}\\p{M}*){1,2}(\\.-?(\\p{L}\\p{M}*){1,2})+");

  private final Conventions conventions;
  private final Predicate<Stop> judge;

  /** The judge is asked only where the rules leave doubt. */
  StopRules(Conventions conventions, Predicate<Stop> judge) {
    this.conventions = conventions;
    this.judge = judge;
  }

  boolean endsSentence(Stop stop) {
    char mark = stop.mark();
    char following = at(stop.text(), stop.next());
    if (",;:、，".indexOf(following) >= 0 || Characters.isTerminal(following)) {
      return false;
    }
    if (mark >= 0x80 && mark != '…') {
      // Such as 。 or ।, which have no other use. Japanese goes on after a quotation: 「…。」と
      return !stop.closes() || !(following == 'と' || following == 'は' || following == 'の');
    }
    if (stop.next() == stop.end()) {
      return endsWithoutSpace(stop, following);
    }
    String next = stop.nextWord();
    if (next.isEmpty() || isSmall(next)) {
      return false;
    }
    boolean ellipsis = mark == '…' || isEllipsis(stop);
    if (mark == '.' && !ellipsis && at(stop.text(), stop.marksEnd() - 2) == ' ') {
      // Tokenised text keeps an abbreviation's full stop on it, and sets the sentence's apart.
      return true;
    }
    if (ellipsis) {
      // After a capitalised word it is mostly a title's: "Dance Again... The Hits".
      String word = stop.word().isEmpty() ? stop.wordBefore() : stop.word();
      return !isCapitalised(word) && conventions.opensSentences(next);
    }
    return mark == '.' ? fullStopEnds(stop, next) : exclamationEnds(stop, next);
  }

  private static boolean isEllipsis(Stop stop) {
    return stop.marksEnd() - stop.start() >= 3
        && StringUtils.countMatches(stop.text().substring(stop.start(), stop.marksEnd()), '.') >= 3;
  }

  /** "iPhone" and "eBay" begin sentences as they are. */
  private static boolean isSmall(String word) {
    return Characters.isSmallLetter(word.charAt(0)) && !Character.isUpperCase(at(word, 1));
  }

  /** Chinese with ASCII marks, or a space that was lost with a footnote: "in 1990.The town". */
  private boolean endsWithoutSpace(Stop stop, char following) {
    if (stop.mark() != '.') {
      return stop.mark() != '…' && Character.isIdeographic(following);
    }
    if (!Character.isUpperCase(following) || isEllipsis(stop)) {
      return false;
    }
    String word = stop.word();
    return word.length() > 2
        && word.indexOf('.') < 0
        && conventions.abbreviation(word) == null
        && conventions.opensSentences(stop.nextWord());
  }

  /** Also questions. After a capitalised word the mark is often a name's: "Yahoo! Japan". */
  private boolean exclamationEnds(Stop stop, String next) {
    boolean besideBracket = opensBracket(stop) || at(stop.text(), stop.marksEnd()) == ')';
    boolean inName = stop.mark() == '!' && !stop.closes() && isCapitalised(stop.word());
    return !(inName || besideBracket) || conventions.opensSentences(next);
  }

  private boolean fullStopEnds(Stop stop, String next) {
    String word = stop.word();
    if (word.isEmpty() || stop.closes()) {
      return kindOf(word) == null || conventions.opensSentences(next);
    }
    boolean beforeNumber = Character.isDigit(next.charAt(0));
    if (beforeNumber && conventions.standsBeforeNumbers(word)) {
      return false;
    }
    if (conventions.hasOrdinals() && ORDINAL.matcher(word).matches()) {
      return conventions.opensSentences(next) || (!beforeNumber && isLabel(stop));
    }
    // German and Russian set spaces inside an abbreviation: "z. B."
    Abbreviation spaced =
        word.length() == 1 ? conventions.abbreviation(stop.wordBefore() + "." + word) : null;
    Abbreviation kind = spaced != null ? spaced : kindOf(word);
    if (kind == null) {
      return !mayBeUnlisted(stop, word) || conventions.opensSentences(next) || judge.test(stop);
    }
    return switch (kind) {
      case LEADING -> false;
      case NAMING -> conventions.opensSentences(next) || (word.length() == 1 && isLabel(stop));
      case TRAILING -> conventions.opensSentences(next) || (!beforeNumber && !opensBracket(stop));
    };
  }

  /** A short word of letters, which is neither a unit nor an acronym. */
  private static boolean mayBeUnlisted(Stop stop, String word) {
    return word.length() <= LONGEST_UNLISTED
        && stop.marksEnd() - stop.start() == 1
        && StringUtils.isAlpha(word)
        && !StringUtils.isAllUpperCase(word)
        && !followsNumber(stop);
  }

  private static boolean followsNumber(Stop stop) {
    String before = stop.wordBefore();
    return Character.isDigit(at(before, before.length() - 1));
  }

  private @Nullable Abbreviation kindOf(String word) {
    Abbreviation listed = conventions.abbreviation(word);
    if (listed != null) {
      return listed;
    }
    boolean possible = word.length() <= 2 || word.indexOf('.') > 0;
    return possible && INITIALS.matcher(word).matches() ? Abbreviation.NAMING : null;
  }

  /** "World War I", "nummer 4", "Jay-Z", and a unit after its number: "40 m". */
  private boolean isLabel(Stop stop) {
    String next = stop.nextWord();
    char joint = at(stop.text(), stop.start() - 2);
    return conventions.takesLabel(stop.wordBefore())
        || (Character.isLetter(stop.word().charAt(0)) && (joint == '-' || joint == '/'))
        || (Character.isLowerCase(stop.word().charAt(0))
            && followsNumber(stop)
            && isCapitalised(next)
            && !next.endsWith(".")
            && conventions.abbreviation(next) == null);
  }

  private static boolean opensBracket(Stop stop) {
    return Characters.isOpeningBracket(at(stop.text(), stop.next()));
  }

  private static boolean isCapitalised(String word) {
    return Character.isUpperCase(at(word, 0));
  }
}
