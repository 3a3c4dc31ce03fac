/**
 * Evidence for a claim, in two steps: {@link dev.factmill.retrieve.PageQuery} finds pages, and
 * {@link dev.factmill.retrieve.SentenceRanker} picks among their sentences. {@link
 * dev.factmill.retrieve.RetrieveStage} runs both in Spark tasks. A change to the results needs a
 * new {@code RetrieveStage.VERSION}, or earlier outputs would pass for current.
 */
package dev.factmill.retrieve;
