package dev.factmill.text;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.function.Predicate;
import opennlp.tools.ml.model.MaxentModel;
import opennlp.tools.sentdetect.SDContextGenerator;
import opennlp.tools.sentdetect.SentenceDetectorME;
import opennlp.tools.sentdetect.SentenceModel;

/** Second opinions on a full stop that the rules cannot place. A judge is not thread-safe. */
final class Judges {
  /** More than the words on either side, which are all that the model reads. */
  private static final int CONTEXT = 40;

  /**
   * Low, because the treebanks have far more abbreviations among their short words than are left
   * once the lists have had theirs.
   */
  private static final double LEAST_PROBABILITY = 0.15;

  private Judges() {}

  static Predicate<Stop> forLanguage(Language language) {
    return Models.sentences(language).map(Judges::openNlp).orElseGet(() -> icu(language));
  }

  private static Predicate<Stop> openNlp(SentenceModel model) {
    MaxentModel weights = model.getMaxentModel();
    SDContextGenerator features = model.getFactory().getSDContextGenerator();
    int split = weights.getIndex(SentenceDetectorME.SPLIT);
    return stop -> {
      int from = Math.max(0, stop.start() - CONTEXT);
      int to = Math.min(stop.text().length(), stop.next() + CONTEXT);
      String[] context = features.getContext(stop.text().substring(from, to), stop.start() - from);
      return weights.eval(context)[split] >= LEAST_PROBABILITY;
    };
  }

  private static Predicate<Stop> icu(Language language) {
    BreakIterator breaks =
        BreakIterator.getSentenceInstance(new ULocale(language.base().code() + "@ss=standard"));
    return stop -> {
      String word = stop.word();
      String next = stop.nextWord();
      // ICU matches its abbreviations against the ends of words too: German "am." in "kam."
      return breaksAfter(breaks, word, next) || !breaksAfter(breaks, word.substring(1), next);
    };
  }

  private static boolean breaksAfter(BreakIterator breaks, String word, String next) {
    breaks.setText(word + ". " + next);
    return breaks.next() == word.length() + 2;
  }
}
