package dev.factmill.engine;

/** The number format in which an encoder computes. */
public enum Precision {
  FP32,
  BF16
}
