package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.wiki.Parser;
import dev.factmill.wiki.dump.Dump;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "parse",
    description = "Turns a dump into tables.",
    footer = "%nExample: factmill parse --dump enwiki.xml.bz2 --wiki wiki")
final class ParseCommand extends Job {
  @Mixin Flag.Dump dump;

  @Mixin Flag.Wiki wiki;

  @Mixin Flag.Language language;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Parser.Options options = Parser.Options.from(settings);
    Dump source =
        Dump.open(storage, dump.path, settings.optionalText("language").map(Language::new));
    summary.parsed(Parser.run(source, WikiFolder.at(storage, wiki.folder), options));
  }
}
