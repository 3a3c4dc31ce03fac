package dev.factmill.wiki.markup;

/** How much of a page is rendered. */
public enum Scope {
  /** The text before the first heading. */
  LEAD,
  /** Every section, without the headings. */
  ARTICLE
}
