package dev.factmill.base;

import org.apache.commons.codec.digest.DigestUtils;

/** A short name for the inputs of a piece of work: equal inputs mean that it need not be redone. */
public final class Fingerprint {
  private Fingerprint() {}

  /** Hashes the JSON form of the inputs: records, lists, strings and numbers. */
  public static String of(Object... inputs) {
    return DigestUtils.sha256Hex(Json.MAPPER.valueToTree(inputs).toString()).substring(0, 32);
  }
}
