package dev.factmill.base;

/**
 * A fault in the user's input or options. Its message is all that the user sees, so it names the
 * file, the line where there is one, and the cause. It may be thrown in a Spark task.
 */
public final class InputException extends RuntimeException {
  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Leaves the cause on the executor: if that could not be serialised, Spark would drop us too. */
  private Object writeReplace() {
    return new InputException(String.valueOf(getMessage()));
  }
}
