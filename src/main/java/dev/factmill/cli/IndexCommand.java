package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.index.Indexer;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "index",
    description = "Builds the search index of a wiki's tables.",
    footer = "%nExample: factmill index --wiki wiki")
final class IndexCommand extends Job {
  @Mixin Flag.Wiki wiki;

  @Mixin Flag.Shards shards;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    summary.indexed(
        Indexer.run(WikiFolder.at(storage, wiki.folder), Indexer.Options.from(settings)));
  }
}
