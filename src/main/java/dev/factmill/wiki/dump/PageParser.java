package dev.factmill.wiki.dump;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one document. */
interface PageParser {
  /** The next page, or null once the whole document has been read and found complete. */
  @Nullable RawPage next() throws IOException;

  /** The line that was being read, from 1. */
  long line();

  /** A document that is well-formed, but not what a dump should hold. */
  final class BadPageException extends IOException {
    BadPageException(String message) {
      super(message);
    }
  }
}
