package dev.factmill.engine;

/** What follows a linear layer. */
public enum Activation {
  NONE,
  /** The exact form, x Φ(x) (Hendrycks and Gimpel, 2016). */
  GELU,
  TANH
}
