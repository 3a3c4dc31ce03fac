/**
 * Fine-tuning of BERT-concat on Spark. {@link dev.factmill.train.TrainingRows} turns labelled
 * claims into shards of examples: {@code RowMaker} chooses each row's evidence and side of the
 * split. {@link dev.factmill.train.Trainer} then runs one {@code Worker} in each task of a barrier
 * stage, which {@code BarrierJob} retries from the checkpoints in {@code Saves}. {@code Batches} is
 * why any number of workers gives one result. A change to the rows or to the weights needs a new
 * {@code VERSION} in those two classes, or finished runs will be taken for current.
 */
package dev.factmill.train;
