package dev.factmill.claims;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;

/** Opens a file of claims, or of verdicts on them, as the {@code claims} settings describe it. */
public final class ClaimsFile {
  private ClaimsFile() {}

  /** A file that the user saved. It must exist. */
  public static RowFile at(Storage storage, String typed, Settings settings) throws IOException {
    String encoding = settings.text("claims.encoding");
    try {
      Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new InputException("'" + encoding + "' is not an encoding such as windows-1252", e);
    }
    List<String> columns =
        settings.optionalText("claims.column").map(List::of).orElse(ClaimJson.CLAIM_COLUMNS);
    return new RowFile(
        storage, storage.status(storage.resolve(typed)).getPath(), encoding, columns);
  }

  /** A file that a stage wrote, to which those settings do not apply. */
  public static RowFile ofVerdicts(Storage storage, String typed) throws IOException {
    return at(storage, typed, Settings.defaults());
  }
}
