package dev.factmill.base;

import java.util.Locale;

/** A number with its noun, for messages. */
public final class Counted {
  private Counted() {}

  /** "1 claim" or "1,200 claims", for a noun whose plural adds an s. */
  public static String of(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
