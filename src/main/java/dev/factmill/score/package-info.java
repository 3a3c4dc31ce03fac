/**
 * The official FEVER metrics (Thorne et al., 2018), macro F1 and the confusion matrix. {@link
 * dev.factmill.score.Scorer} pairs two files; {@link dev.factmill.score.Tally} holds the formulas.
 */
package dev.factmill.score;
