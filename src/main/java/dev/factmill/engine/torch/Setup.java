package dev.factmill.engine.torch;

import dev.factmill.engine.Device;
import dev.factmill.engine.Precision;
import dev.factmill.engine.Value;

/**
 * How a graph is run.
 *
 * @param allowOneDnn whether linear layers may use pre-packed weights, where the processor can
 */
record Setup(
    Precision precision, int threads, Device device, Attention attention, boolean allowOneDnn) {
  /** How many batches run at once. */
  int lanes() {
    return device.isCuda() ? 1 : threads;
  }

  /** The precision of a value, and of a linear layer that reads it. */
  Precision precisionOf(Value value) {
    return value.fp32() ? Precision.FP32 : precision;
  }
}
