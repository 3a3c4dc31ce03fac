package dev.factmill.engine;

import org.bytedeco.javacpp.Pointer;

/** Both engines reach their native code through JavaCPP. */
public final class JavaCpp {
  private JavaCpp() {}

  /**
   * Its limits follow the size of the heap, which says nothing about a model, and it reads the
   * process's size at every allocation to check them. This turns them off, if it comes before any
   * use of JavaCPP and the user has set none.
   */
  public static void liftMemoryLimits() {
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxBytes", "0");
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
  }

  /**
   * Call it once a model is freed. glibc keeps freed memory for the thread that took it, and the
   * next model runs on another, so a process would grow with each model that it trains.
   */
  public static void returnFreedMemory() {
    Pointer.trimMemory();
  }
}
