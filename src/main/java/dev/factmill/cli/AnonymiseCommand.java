package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimCounts;
import dev.factmill.pipeline.ClaimRun;
import dev.factmill.pipeline.Labelling;
import dev.factmill.store.Storage;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "anonymise",
    description = "Replaces the names of each claim's evidence pages with markers such as ent0.",
    footer = "%nExample: factmill anonymise --claims evidence.jsonl --out anonymised.jsonl")
final class AnonymiseCommand extends Job {
  @Mixin Flag.Claims claims;

  @Mixin Flag.Strict strict;

  @Mixin Flag.Rows out;

  @Mixin Flag.Language language;

  @Mixin Flag.Layout layout;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    ClaimRun run = new Labelling(storage, settings, claims.file, out.path).anonymise();
    ClaimCounts counts = run.counts();
    if (counts != null) {
      summary.line(
          "%,d claims anonymised; %,d name none of their evidence pages, and are unchanged",
          counts.anonymised(), counts.claims() - counts.anonymised());
    }
    summary.ran(run);
  }
}
