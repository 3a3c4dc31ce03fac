package dev.factmill.wiki;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What it takes to feed a Spark task from an open file. */
final class Tasks {
  /** Gives one value after another, then null. */
  @FunctionalInterface
  interface Source<T> {
    @Nullable T next() throws IOException;
  }

  private Tasks() {}

  /** The source's values, read on demand, until they end or the task is killed. */
  static <T> Iterator<T> iterate(Source<T> source) {
    TaskContext task = TaskContext.get();
    return Stream.generate(() -> next(source, task)).takeWhile(Objects::nonNull).iterator();
  }

  /** Closes the resource when the running task ends, however it ends. */
  static <T extends Closeable> T closeAtEnd(T resource) {
    TaskCompletionListener close = task -> IOUtils.closeQuietly(resource);
    TaskContext.get().addTaskCompletionListener(close);
    return resource;
  }

  private static <T> @Nullable T next(Source<T> source, TaskContext task) {
    if (task.isInterrupted()) {
      throw new TaskKilledException();
    }
    try {
      return source.next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
