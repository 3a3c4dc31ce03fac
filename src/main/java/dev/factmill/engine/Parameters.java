package dev.factmill.engine;

import org.bytedeco.javacpp.FloatPointer;

/**
 * The weights of a graph in training. The trained ones lie in one flat fp32 buffer and their
 * gradients in another, which is all that the optimiser and the all-reduce see of an engine. The
 * buffers are on {@link Engine#parameterDevice()} and never move.
 *
 * <p>{@link #read} gives the present values of any weight, frozen or not, in host memory.
 */
public interface Parameters extends WeightSource {
  /** False for a frozen weight, which has no place in the buffers. Only tables are frozen. */
  boolean trains(Weight weight);

  /** A trained weight's row-major numbers, with their count as the capacity. Engines only read. */
  FloatPointer values(Weight weight);

  /** The same part of the gradients. Engines only add to it. */
  FloatPointer gradient(Weight weight);
}
