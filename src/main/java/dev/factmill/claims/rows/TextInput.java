package dev.factmill.claims.rows;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;

/** The characters of a text file, gzipped or not, with a limit on the length of one row. */
final class TextInput extends ProxyReader {
  static final int MAX_ROW_CHARS = 1 << 24;

  /** A noncharacter marks bytes that did not decode, so that the fault is pinned to one row. */
  private static final char UNDECODED = '\uffff';

  private final RowFile file;
  private long rowLine = 1;
  private long rowChars;

  private TextInput(RowFile file, Reader characters) {
    super(characters);
    this.file = file;
  }

  static TextInput open(RowFile file) throws IOException {
    InputStream stored = file.storage().open(file.path());
    boolean gzipped = file.path().getName().toLowerCase(Locale.ROOT).endsWith(".gz");
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(
                gzipped
                    ? GzipCompressorInputStream.builder()
                        .setInputStream(stored)
                        .setDecompressConcatenated(true)
                        .get()
                    : stored)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    var decoder =
        Charset.forName(bytes.hasBOM() ? bytes.getBOMCharsetName() : file.encoding())
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODED));
    return new TextInput(file, new InputStreamReader(bytes, decoder));
  }

  /** Why this part of a row is not text, if it is not. */
  static Optional<String> faultIn(String text, RowFile file) {
    if (text.indexOf(UNDECODED) >= 0) {
      return Optional.of(
          "not %s text; save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
              .formatted(file.encoding()));
    }
    return text.indexOf('\0') < 0
        ? Optional.empty()
        : Optional.of("a NUL character is not text; if the file is UTF-16, say so with --encoding");
  }

  void startRow(long line) {
    rowLine = line;
    rowChars = 0;
  }

  @Override
  protected void afterRead(int count) {
    rowChars += count;
  }

  @Override
  protected void beforeRead(int count) {
    if (rowChars > MAX_ROW_CHARS) {
      throw file.fault(rowLine, "a row is longer than " + MAX_ROW_CHARS + " characters");
    }
  }
}
