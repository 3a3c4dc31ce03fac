package dev.factmill.text;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/** How a language uses full stops, as {@code sentences.conf} lists and explains it. */
final class Conventions {
  enum Abbreviation {
    LEADING,
    NAMING,
    TRAILING
  }

  private static final Config FILE =
      ConfigFactory.parseResources(Conventions.class, "sentences.conf").resolve();
  private static final Map<Language, Conventions> LOADED = new ConcurrentHashMap<>();

  private final Map<String, Abbreviation> abbreviations = new HashMap<>();
  private final Set<String> numbering = new HashSet<>();
  private final Set<String> labels = new HashSet<>();
  private final Set<String> openers = new HashSet<>();
  private final boolean ordinals;
  private final Analyzer analyser;

  private Conventions(Language language) {
    Config all = FILE.getConfig("all");
    String code = language.code();
    Config own = FILE.hasPath(code) ? FILE.getConfig(code).withFallback(all) : all;
    for (Config lists : List.of(all, own)) {
      for (Abbreviation kind : Abbreviation.values()) {
        words(lists, kind.name().toLowerCase(Locale.ROOT)).forEach(w -> abbreviations.put(w, kind));
      }
      numbering.addAll(words(lists, "numbering"));
      labels.addAll(words(lists, "labels"));
      openers.addAll(words(lists, "openers"));
    }
    ordinals = own.getBoolean("ordinals");
    analyser = Analysers.forLanguage(language);
  }

  static Conventions of(Language language) {
    return LOADED.computeIfAbsent(language.base(), Conventions::new);
  }

  private static Set<String> words(Config lists, String key) {
    Set<String> words = new HashSet<>();
    for (String word : StringUtils.split(lists.getString(key))) {
      words.add(word);
      // A single capital is an initial.
      words.add(word.length() == 1 ? word : StringUtils.capitalize(word));
    }
    return words;
  }

  @Nullable Abbreviation abbreviation(String word) {
    return abbreviations.get(word);
  }

  boolean standsBeforeNumbers(String word) {
    return numbering.contains(word);
  }

  boolean takesLabel(String word) {
    return labels.contains(word);
  }

  /** Whether a capital on this word shows a new sentence rather than a name. */
  boolean opensSentences(String word) {
    return !word.isEmpty()
        && Character.isUpperCase(word.charAt(0))
        && !word.endsWith(".")
        && (word.length() == 1 || !StringUtils.isAllUpperCase(word))
        && (openers.contains(word) || Analysers.terms(analyser, word).isEmpty());
  }

  boolean hasOrdinals() {
    return ordinals;
  }
}
