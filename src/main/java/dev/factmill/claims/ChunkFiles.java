package dev.factmill.claims;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.store.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;

/** The JSON Lines files in which chunks of claims pass between the driver and tasks. */
final class ChunkFiles {
  private ChunkFiles() {}

  static void append(Claim claim, ByteArrayOutputStream chunk) throws IOException {
    chunk.writeBytes(Json.MAPPER.writeValueAsBytes(ClaimJson.write(claim)));
    chunk.write('\n');
  }

  static List<Claim> read(Storage storage, Path chunk) throws IOException {
    List<Claim> claims = new ArrayList<>();
    try (InputStream in = storage.open(chunk)) {
      for (String line : IOUtils.readLines(in, UTF_8)) {
        // Every row here has an id, so none needs its number.
        claims.add(ClaimJson.read((ObjectNode) Json.MAPPER.readTree(line), 0, List.of("claim")));
      }
    } catch (BadRow e) {
      throw new IOException(Storage.show(chunk) + " is damaged: " + e.getMessage(), e);
    }
    return claims;
  }
}
