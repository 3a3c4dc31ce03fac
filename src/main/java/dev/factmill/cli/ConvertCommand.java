package dev.factmill.cli;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.Label;
import dev.factmill.datasets.Target;
import dev.factmill.datasets.ruletaker.RuleTaker;
import dev.factmill.store.Storage;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "convert",
    description = "Turns a public data set into labelled claims.",
    footer = ConvertCommand.EXAMPLE,
    subcommands = ConvertCommand.FromRuleTaker.class)
final class ConvertCommand {
  static final String EXAMPLE =
      "%nExample: factmill convert ruletaker --variant cwa \\%n"
          + "    --theories depth-3ext-NatLang/dev.jsonl --out cwa-dev.jsonl";

  @Command(
      name = "ruletaker",
      description = "Converts a split of RuleTaker, and prints its class counts.",
      footer = EXAMPLE)
  static final class FromRuleTaker extends Job {
    @Option(
        names = "--variant",
        paramLabel = "original|cwa|skip-fact",
        description =
            "No NOT ENOUGH INFO; that for unproved questions; or that by deleting a fact.")
    @Nullable String variant;

    @Option(
        names = "--theories",
        required = true,
        paramLabel = "FILE",
        description = "A split, such as dev.jsonl. Its proofs are beside it, in meta-dev.jsonl.")
    String theories;

    @Mixin Flag.Rows out;

    @Mixin Flag.Overwrite overwrite;

    @Override
    void run(Storage storage, Settings settings, Summary summary) throws IOException {
      RuleTaker.Options options =
          RuleTaker.Options.from(settings.with("ruletaker.variant", variant))
              .orElseThrow(() -> new InputException("add --variant original, cwa or skip-fact"));
      Path path = storage.resolve(out.path);
      RuleTaker.Counts counts =
          new RuleTaker(ClaimsFile.at(storage, theories, settings), options)
              .convert(new Target(path, settings.flag("overwrite")));
      summary.line("Read %,d questions on %,d theories", counts.questions(), counts.theories());
      if (options.variant() == RuleTaker.Variant.SKIP_FACT) {
        summary.line(
            "Dropped %,d with no proof and %,d with several",
            counts.unproved(), counts.severalProofs());
      }
      for (Label label : Label.values()) {
        summary.line("  %,9d %s", counts.rows().getOrDefault(label, 0L), label.text());
      }
      summary.wrote(path);
    }
  }
}
