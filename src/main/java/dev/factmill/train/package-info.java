/**
 * Fine-tuning on Spark. {@link dev.factmill.train.TrainingRows} turns labelled claims into shards
 * of examples: {@code RowMaker} chooses each row's evidence and side of the split. For a student,
 * {@link dev.factmill.train.Lessons} makes them from a teacher's answers.
 *
 * <p>{@link dev.factmill.train.Trainer} then runs one {@code Worker} in each task of a barrier
 * stage, which {@code BarrierJob} retries from the checkpoints in {@code Saves}. A {@code Task}
 * says what the rows teach, and {@code Batches} is why any number of workers gives one result. A
 * change to the rows or to the weights needs a new {@code VERSION} in the class that makes them, or
 * earlier runs will be taken for current.
 *
 * <p>{@link dev.factmill.train.Calibrator} and {@link dev.factmill.train.RankerFitter} fit small
 * models with MLlib.
 */
package dev.factmill.train;
