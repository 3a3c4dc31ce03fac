package dev.factmill.engine;

import java.util.SplittableRandom;

/**
 * Dropout masks that depend only on an example's seed, the block and the token's position, and so
 * not on batching, workers or engine.
 *
 * <p>Drawing a number for each element would cost a good part of a training step. Instead each row
 * of a mask is a window, at a random place, on one fixed strip of noise.
 */
public final class DropoutMasks {
  /** Enough that the windows of a sequence seldom coincide; few enough to stay in cache. */
  private static final int START_BITS = 16;

  /** SplitMix64's increment (Steele et al., 2014). */
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private DropoutMasks() {}

  /** The strip: 0 with the probability {@code rate}, else 1 / (1 - rate). */
  public static float[] noise(double rate, int width) {
    SplittableRandom random = new SplittableRandom(0);
    float[] noise = new float[(1 << START_BITS) + width];
    for (int i = 0; i < noise.length; i++) {
      noise[i] = random.nextDouble() < rate ? 0 : (float) (1 / (1 - rate));
    }
    return noise;
  }

  /**
   * Where in the strip the mask of one row starts.
   *
   * @param position the token's, in its sequence; 0 if the value has one row for each sequence
   */
  public static int start(Example example, Block.Dropout block, int position) {
    long row = ((long) block.site() << Integer.SIZE) + position;
    return (int) (mix(example.dropoutSeed(), row) >>> (Long.SIZE - START_BITS));
  }

  /** A seed that depends on both arguments. */
  public static long mix(long seed, long key) {
    return new SplittableRandom(seed + key * GOLDEN_GAMMA).nextLong();
  }
}
