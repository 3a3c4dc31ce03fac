/**
 * Wikitext to the prose that a reader sees. Start at {@link
 * dev.factmill.wiki.markup.WikitextRenderer}.
 *
 * <p>A section goes through four linear passes: {@code Preprocessor} (comments, tags, files and
 * templates), {@code Blocks} (tables, lists and paragraphs), {@code Inline} (links, quotes and
 * entities) and {@code Tidier} (spaces, orphaned punctuation and link offsets).
 *
 * <p>What varies between wikis is data, in this package's resources. To keep the text of another
 * template, add a line to {@code templates.txt}; {@code docs/wikitext.md} gives the syntax. Any
 * change in the output changes sentence numbers, so wikis must then be parsed and indexed again.
 */
package dev.factmill.wiki.markup;
