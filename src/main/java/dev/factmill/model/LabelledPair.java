package dev.factmill.model;

/**
 * A pair to learn from.
 *
 * @param label an index into {@link Head#labels()}
 * @param weight what its loss is multiplied by
 * @param key tells it from the other pairs of its step, on any worker; dropout depends on it
 */
public record LabelledPair(TextPair pair, int label, double weight, long key) {}
