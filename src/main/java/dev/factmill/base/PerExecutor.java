package dev.factmill.base;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Something large that the tasks of one JVM share, such as an index or a model. It stays open
 * between tasks, and is closed when another takes its place and no running task has used it. So two
 * stages in one task do not close each other's at every batch.
 */
public final class PerExecutor<T extends AutoCloseable> {
  private static final class Entry<T> {
    final T value;
    final Set<TaskContext> tasks = new HashSet<>();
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
      release(entry);
    }
  }

  private synchronized Entry<T> acquire(String key, IOSupplier<T> opener) throws IOException {
    Entry<T> entry = open.get(key);
    if (entry == null) {
      for (var others = open.values().iterator(); others.hasNext(); ) {
        Entry<T> other = others.next();
        if (other.users == 0 && other.tasks.isEmpty()) {
          others.remove();
          close(other.value);
        }
      }
      entry = new Entry<>(opener.get());
      open.put(key, entry);
    }
    entry.users++;
    holdUntilTaskEnds(entry);
    return entry;
  }

  private void holdUntilTaskEnds(Entry<T> entry) {
    TaskContext task = TaskContext.get();
    if (task != null && entry.tasks.add(task)) {
      task.addTaskCompletionListener((TaskCompletionListener) ended -> forget(entry, task));
    }
  }

  private synchronized void forget(Entry<T> entry, TaskContext task) {
    entry.tasks.remove(task);
  }

  private synchronized void release(Entry<T> entry) {
    entry.users--;
  }

  private static void close(AutoCloseable idle) throws IOException {
    try {
      idle.close();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
