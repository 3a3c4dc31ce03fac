/**
 * Hugging Face checkpoints, from a name to logits. No Spark.
 *
 * <p>The driver calls {@link dev.factmill.model.Checkpoint#locate}, which downloads if it must and
 * checks the files without loading them. Each JVM then loads one {@link
 * dev.factmill.model.PairClassifier}, which its tasks share. The architecture is in {@code Bert},
 * written once for every engine.
 */
package dev.factmill.model;
