/**
 * The HTML report: one file that loads nothing. {@link dev.factmill.report.Digest} reads verdicts,
 * and {@link dev.factmill.report.ReportPage} fills the template, which escapes all text.
 */
package dev.factmill.report;
