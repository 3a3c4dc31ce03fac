package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.pipeline.Check;
import dev.factmill.store.Storage;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "From a dump and claims to verdicts and a report; skips what has not changed.",
    footer = "%nExample: factmill check --dump enwiki.xml.bz2 --claims claims.csv --out run")
final class CheckCommand extends Job {
  @Mixin Flag.Dump dump;

  @Mixin Flag.Claims claims;

  @Mixin Flag.Strict strict;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "For the wiki, verdicts and report.")
  String out;

  @Mixin Flag.Language language;

  @Mixin Flag.Model model;

  @Mixin Flag.Layout layout;

  @Mixin Flag.Shards shards;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    summary.checked(Check.run(storage, settings, dump.path, claims.file, out));
  }
}
