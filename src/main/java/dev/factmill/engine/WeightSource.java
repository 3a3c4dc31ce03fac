package dev.factmill.engine;

import java.nio.ByteBuffer;

/** Where an engine gets the values of a graph's weights. */
@FunctionalInterface
public interface WeightSource {
  /** The formats in which weights are stored, under their safetensors names. */
  enum Format {
    F32(4),
    F16(2),
    BF16(2);

    private final int bytes;

    Format(int bytes) {
      this.bytes = bytes;
    }

    public int bytes() {
      return bytes;
    }
  }

  /**
   * Row-major, little-endian numbers in a direct buffer, which an engine may keep but not write.
   */
  record Values(Format format, ByteBuffer bytes) {}

  Values read(Weight weight);
}
