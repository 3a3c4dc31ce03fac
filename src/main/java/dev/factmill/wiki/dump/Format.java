package dev.factmill.wiki.dump;

import java.util.Locale;

/** The layouts of a dump, each with what it takes to cut one into complete documents. */
public enum Format {
  MEDIAWIKI("<mediawiki>", "<page>", "</mediawiki>"),
  FEVER("", "\n{", ""),
  JSONL("", "\n{", "");

  final String opening;

  /** Starts a page, and cannot occur inside one, where it would be escaped. */
  final String pageMarker;

  final String closing;

  Format(String opening, String pageMarker, String closing) {
    this.opening = opening;
    this.pageMarker = pageMarker;
    this.closing = closing;
  }

  /** The name that manifests and messages use. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
