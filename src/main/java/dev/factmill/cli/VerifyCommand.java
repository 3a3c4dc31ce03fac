package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.pipeline.Labelling;
import dev.factmill.store.Storage;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Gives verdicts on claims that bring their own evidence.",
    footer = "%nExample: factmill verify --claims evidence.jsonl --out verdicts.jsonl")
final class VerifyCommand extends Job {
  @Mixin Flag.Claims claims;

  @Mixin Flag.Strict strict;

  @Mixin Flag.Rows out;

  @Mixin Flag.Language language;

  @Mixin Flag.Model model;

  @Mixin Flag.Layout layout;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    summary.ran(new Labelling(storage, settings, claims.file, out.path).verify());
  }
}
