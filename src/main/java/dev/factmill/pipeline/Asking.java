package dev.factmill.pipeline;

import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimJson;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.verify.Verifier;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The stages of {@code label}, run on one claim at a time in the caller's thread, with no job. */
public final class Asking {
  private final RetrieveStage retrieve;
  private final ClaimStage verify;

  public Asking(Storage storage, Settings settings, WikiFolder wiki) throws IOException {
    if (!Sparks.isLocal()) {
      throw new InputException("this command runs on one machine; use --master local, or none");
    }
    Snapshot snapshot = wiki.requireIndexed();
    // Only executors need copies of a model, so nothing is written there.
    Path scratch = wiki.root();
    retrieve = new Retrieval(storage, settings).stage(wiki, snapshot, scratch);
    verify = new Verifier(storage, settings, retrieve.language()).stage(scratch);
  }

  /** What a user typed, as the only row of a claims file. */
  public static Claim claim(String text) {
    try {
      return ClaimJson.read(Json.MAPPER.createObjectNode().put("claim", text), 0, List.of("claim"));
    } catch (BadRow e) {
      throw new InputException(e.reason(), e);
    }
  }

  /** What the wiki holds, in words. */
  public String searched() {
    return retrieve.snapshot().corpus().describe();
  }

  /** The claim with its verdict and evidence. */
  public Claim ask(String text) throws IOException {
    return verify.apply(retrieve.apply(List.of(claim(text)))).get(0);
  }
}
