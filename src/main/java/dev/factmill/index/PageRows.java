package dev.factmill.index;

import dev.factmill.index.Page.Sentence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Puts a few pages together from their {@link ShardBuilder#rows}, which come in any order. */
final class PageRows {
  // What a row tells of its page.
  static final int PAGE = 0;
  static final int LINK = 1;
  static final int SENTENCE = 2;
  static final int REDIRECT = 3;

  private static final class Parts {
    boolean exists;
    @Nullable Long revisionId;
    final Map<Integer, String> texts = new TreeMap<>();
    final Map<Integer, Set<String>> links = new HashMap<>();
    final List<String> redirects = new ArrayList<>();

    List<Sentence> sentences() {
      List<Sentence> sentences = new ArrayList<>(texts.size());
      texts.forEach(
          (line, text) ->
              sentences.add(
                  new Sentence(line, text, List.copyOf(links.getOrDefault(line, Set.of())))));
      return sentences;
    }
  }

  private final Map<String, Parts> pages = new TreeMap<>();

  void add(InternalRow row) {
    Parts page = pages.computeIfAbsent(row.getString(0), key -> new Parts());
    switch (row.getInt(1)) {
      case LINK ->
          page.links
              .computeIfAbsent((int) row.getLong(2), line -> new TreeSet<>())
              .add(row.getString(3));
      case SENTENCE -> page.texts.put((int) row.getLong(2), row.getString(3));
      case REDIRECT -> page.redirects.add(row.getString(3));
      default -> {
        page.exists = true;
        page.revisionId = row.isNullAt(2) ? null : row.getLong(2);
      }
    }
  }

  /** Hands over each page with the titles of its redirects, and forgets them. */
  void drain(IOBiConsumer<Page, List<String>> to) throws IOException {
    for (Map.Entry<String, Parts> entry : pages.entrySet()) {
      Parts parts = entry.getValue();
      // Otherwise these are redirects to a page that the dump lacks.
      if (parts.exists) {
        to.accept(new Page(entry.getKey(), parts.revisionId, parts.sentences()), parts.redirects);
      }
    }
    pages.clear();
  }
}
