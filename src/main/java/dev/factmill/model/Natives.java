package dev.factmill.model;

import java.nio.file.Path;

/** Where the native libraries in the jar are unpacked: by default, under the home folder. */
public final class Natives {
  private Natives() {}

  /** Has effect only before the JVM's first model loads. A place that the user has set stands. */
  public static void unpackUnder(Path dir) {
    place("org.bytedeco.javacpp.cachedir", dir.resolve("javacpp"));
    place("DJL_CACHE_DIR", dir.resolve("djl"));
    place("jna.tmpdir", dir.resolve("jna"));
  }

  private static void place(String property, Path dir) {
    System.getProperties().putIfAbsent(property, dir.toAbsolutePath().toString());
  }
}
