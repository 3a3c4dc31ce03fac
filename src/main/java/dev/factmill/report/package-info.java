/**
 * Pages and plots, each one file that loads nothing. Their templates escape all text.
 *
 * <p>{@link dev.factmill.report.Digest} reads verdicts for {@link dev.factmill.report.ReportPage}.
 * {@link dev.factmill.report.Grid} has an experiment's tables, and {@link
 * dev.factmill.report.Curves} a training run's. {@link dev.factmill.report.Html} and {@code
 * base.css} also serve the local pages.
 */
package dev.factmill.report;
