/**
 * Turns a dump into the four {@link dev.factmill.wiki.Table tables} of a snapshot. Start at {@link
 * dev.factmill.wiki.Parser}, which runs these jobs:
 *
 * <ol>
 *   <li>{@code Checksums} tells whether the dump has changed.
 *   <li>{@code PagesByTitle} reads the splits, renders the pages that are not {@code KnownPages},
 *       and shuffles them by title.
 *   <li>{@code PageTables} keeps one page of each title and compares it with the {@code
 *       PageLedger}. If it differs, it splits its sentences and writes them.
 *   <li>{@link dev.factmill.wiki.Revision} does what spans pages. {@code Redirects} resolves
 *       redirects and links; where the dump has no links, {@code Mentions} derives them; and {@code
 *       Layers} puts the new rows on top of the earlier snapshot's.
 * </ol>
 *
 * <p>{@code parse} is the case with no earlier snapshot. {@code refresh} also asks for the {@link
 * dev.factmill.wiki.Changes} and for the {@link dev.factmill.wiki.Delta} that the index needs.
 *
 * <p>The jobs over pages use RDDs and write Parquet themselves. So a task returns its own files and
 * counts, which stay exact when it is retried, and a small dump does not wait for the query
 * planner. Raise {@code Rendering.version} with any change to what the tables hold, in this package
 * or those below.
 */
package dev.factmill.wiki;
