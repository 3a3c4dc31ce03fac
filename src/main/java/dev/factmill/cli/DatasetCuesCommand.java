package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.datasets.Cues;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cues",
    description = "Ranks the words and pairs of words in claims that give the label away.",
    footer = "%nExample: factmill dataset cues train.jsonl --cue not --cue 'did not'")
final class DatasetCuesCommand extends DatasetCommand.Part {
  @Option(names = "--top", paramLabel = "N", description = "How many of each kind. Default: 10.")
  @Nullable Integer top;

  @Option(
      names = "--cue",
      paramLabel = "WORDS",
      description = "Report this one, not the best; may be repeated.")
  List<String> asked = new ArrayList<>();

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    Cues.Options options = Cues.Options.from(settings.with("dataset.top-cues", top), asked);
    Cues cues = Cues.of(files(storage, settings), options);
    figures.tell(
        cues,
        summary,
        () -> {
          summary.line(
              "%,d claims, in %d balanced samples of %,d; productivity by chance is %.3f",
              cues.claims(), options.samples(), cues.sampled(), cues.chance());
          list("Unigram", cues.unigrams(), summary);
          list("Bigram", cues.bigrams(), summary);
        });
  }

  private static void list(String kind, List<Cues.Cue> cues, Summary summary) {
    if (!cues.isEmpty()) {
      summary.line("%-24s %12s %9s %7s  %s", kind, "Productivity", "Coverage", "Score", "Label");
    }
    for (Cues.Cue cue : cues) {
      summary.line(
          "  %-22s %12.3f %9.3f %7.3f  %s",
          cue.cue(),
          cue.productivity(),
          cue.coverage(),
          cue.score(),
          Objects.requireNonNullElse(cue.label(), "-"));
    }
  }
}
