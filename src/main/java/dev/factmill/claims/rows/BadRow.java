package dev.factmill.claims.rows;

/** A fault in one row. Whoever reads the file adds its name and the line. */
public final class BadRow extends Exception {
  private final String reason;

  public BadRow(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
