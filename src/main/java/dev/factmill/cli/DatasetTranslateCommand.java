package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.datasets.Target;
import dev.factmill.datasets.Translation;
import dev.factmill.store.Storage;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "translate",
    description = "Exports the distinct texts for a translator, or merges the translations back.",
    footer = {
      "%nExamples:",
      "  factmill dataset translate en.jsonl --out texts.csv",
      "  factmill dataset translate en.jsonl --translations done.csv --out da.jsonl"
    })
final class DatasetTranslateCommand extends DatasetCommand.Part {
  @Option(
      names = "--translations",
      paramLabel = "FILE",
      description = "The exported file, translated. Without it, the texts are exported.")
  @Nullable String translations;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "PATH",
      description = "The texts (.txt, .jsonl, .csv, .tsv or .xlsx), or the translated claims.")
  String out;

  @Mixin Flag.Overwrite overwrite;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Target target = Target.of(storage, out, settings);
    Translation translation = new Translation(files(storage, settings));
    if (translations == null) {
      Translation.Exported done = translation.export(target);
      figures.tell(
          done,
          summary,
          () ->
              summary.line(
                  "Wrote the %,d distinct texts of %,d rows, %,d characters, to %s",
                  done.texts(), done.rows(), done.characters(), out));
    } else {
      Translation.Merged done =
          translation.merge(
              storage.resolve(translations), settings.text("claims.encoding"), target);
      figures.tell(
          done,
          summary,
          () -> {
            summary.line("Wrote %,d of %,d rows to %s", done.written(), done.rows(), out);
            summary.line("  %,9d flagged: a name or a number changed", done.flagged());
            summary.line("  %,9d left out: a text has no translation", done.untranslated());
          });
    }
  }
}
