package dev.factmill.cli;

import dev.factmill.base.Counted;
import dev.factmill.base.Settings;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.wiki.Table;
import dev.factmill.wiki.TableExport;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Writes one of a wiki's tables as a file.",
    footer = "%nExample: factmill export --wiki wiki --table links --out links.csv")
final class ExportCommand extends Job {
  @Mixin Flag.Wiki wiki;

  @Option(
      names = "--table",
      required = true,
      paramLabel = "NAME",
      description = "abstracts, sentences, links or redirects.")
  Table table;

  @Mixin Flag.Rows out;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Path path = storage.resolve(out.path);
    long rows =
        TableExport.run(
            WikiFolder.at(storage, wiki.folder), table, path, settings.flag("overwrite"));
    summary.line("Wrote %s to %s", Counted.of(rows, "row"), Storage.show(path));
  }
}
