package dev.factmill.wiki.markup;

import java.util.List;

/**
 * A paragraph or list item as a reader sees it.
 *
 * @param text never empty; in NFC, on one line, with single spaces
 * @param links to articles, in order and never overlapping
 */
public record Paragraph(String text, List<Link> links) {
  /**
   * A link whose anchor, with its trail, is {@code text.substring(start, end)}.
   *
   * @param target a normalised title; redirects are not resolved
   */
  public record Link(int start, int end, String target) {}
}
