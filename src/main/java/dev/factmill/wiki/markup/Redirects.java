package dev.factmill.wiki.markup;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Recognises a redirect page by its magic word, in any language. */
final class Redirects {
  private static final Set<String> WORDS =
      DataFile.read("redirects.txt").stream()
          .flatMap(entry -> entry.names().stream())
          .map(Titles::key)
          .collect(Collectors.toUnmodifiableSet());
  private static final int LONGEST_WORD = 40;
  private static final boolean[] TARGET_END = Marks.controlsAnd("|[]");

  private Redirects() {}

  /** The target as written. */
  static Optional<String> target(String wikitext) {
    int hash = Marks.skipBlank(wikitext, 0, wikitext.length());
    if (!wikitext.startsWith("#", hash) && !wikitext.startsWith("＃", hash)) {
      return Optional.empty();
    }
    int link = wikitext.indexOf("[[", hash);
    if (link < 0 || link - hash > LONGEST_WORD) {
      return Optional.empty();
    }
    String word = Titles.key(wikitext.substring(hash + 1, link).replace(':', ' '));
    int end = Marks.next(TARGET_END, wikitext, link + 2, wikitext.length());
    return WORDS.contains(word) && wikitext.indexOf("]]", end) >= 0
        ? Optional.of(wikitext.substring(link + 2, end))
        : Optional.empty();
  }
}
