package dev.factmill.base;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/**
 * Something large that the tasks of one JVM share, such as an index or a model. It stays open
 * between tasks, and is closed when another takes its place and no task is using it.
 */
public final class PerExecutor<T extends AutoCloseable> {
  private static final class Entry<T> {
    final T value;
    int users;

    Entry(T value) {
      this.value = value;
    }
  }

  private final Map<String, Entry<T>> open = new HashMap<>();

  /** Runs the work on the value for this key, opening it if no task has. */
  public <R> R use(String key, IOSupplier<T> opener, IOFunction<T, R> work) throws IOException {
    Entry<T> entry = acquire(key, opener);
    try {
      return work.apply(entry.value);
    } finally {
      synchronized (this) {
        entry.users--;
      }
    }
  }

  private synchronized Entry<T> acquire(String key, IOSupplier<T> opener) throws IOException {
    Entry<T> entry = open.get(key);
    if (entry == null) {
      for (var others = open.values().iterator(); others.hasNext(); ) {
        Entry<T> other = others.next();
        if (other.users == 0) {
          others.remove();
          close(other.value);
        }
      }
      entry = new Entry<>(opener.get());
      open.put(key, entry);
    }
    entry.users++;
    return entry;
  }

  private static void close(AutoCloseable idle) throws IOException {
    try {
      idle.close();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
