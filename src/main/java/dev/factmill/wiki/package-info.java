/**
 * Turns a dump into the four {@link dev.factmill.wiki.Table tables} of a snapshot. Start at {@link
 * dev.factmill.wiki.Parser}, which runs these jobs:
 *
 * <ol>
 *   <li>{@code Checksums} tells whether the dump has changed.
 *   <li>{@code PagesByTitle} reads and renders the splits, and shuffles the pages by title.
 *   <li>{@code PageTables} keeps one page of each title, splits its sentences and writes them.
 *   <li>{@code Redirects} resolves redirects and links; where the dump has no links, {@code
 *       Mentions} derives them.
 * </ol>
 *
 * <p>The jobs use RDDs and write Parquet themselves. So a task returns its own files and counts,
 * which stay exact when it is retried, and a small dump does not wait for the query planner. Raise
 * {@code Parser.VERSION} with any change to what the tables hold, in this package or those below.
 */
package dev.factmill.wiki;
