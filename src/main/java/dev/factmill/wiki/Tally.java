package dev.factmill.wiki;

import dev.factmill.store.Snapshot.Counts;
import java.io.Serializable;

/** Counts in the making. Each task returns its own, so a retried task is not counted twice. */
final class Tally implements Serializable {
  long pages;
  long articles;
  long redirects;
  long otherNamespaces;
  long empty;
  long tooLarge;
  long duplicates;
  long sentences;

  void add(Tally other) {
    pages += other.pages;
    articles += other.articles;
    redirects += other.redirects;
    otherNamespaces += other.otherNamespaces;
    empty += other.empty;
    tooLarge += other.tooLarge;
    duplicates += other.duplicates;
    sentences += other.sentences;
  }

  /** The pages that were not left out as they were read. */
  long kept() {
    return pages - otherNamespaces - empty - tooLarge;
  }

  Counts counts() {
    return new Counts(
        pages, articles, redirects, otherNamespaces, empty, tooLarge, duplicates, sentences);
  }
}
