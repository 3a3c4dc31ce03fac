package dev.factmill.engine;

/**
 * A sequence to learn from.
 *
 * @param target for each label, its coefficient in the cross-entropy. The example's weight and any
 *     smoothing are already in it, so it need not sum to one.
 * @param dropoutSeed all that the example's {@link DropoutMasks} depend on
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Example(Sequence sequence, float[] target, long dropoutSeed) {}
