package dev.factmill.cli;

import dev.factmill.annotate.Annotation;
import dev.factmill.base.Counted;
import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.pipeline.Asking;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "annotate",
    description = "Serves a local page on which people write, mutate and label claims.",
    footer = "%nExample: factmill annotate --wiki wiki --out annotations")
final class AnnotateCommand extends Job {
  @Mixin Flag.Wiki wiki;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "For the answers; work that is there goes on. Default: ${DEFAULT-VALUE}.")
  String out = "annotations";

  @Option(
      names = "--shared",
      paramLabel = "SHARE",
      description = "Of the claims, those that every annotator labels, from 0 to 1. Default: 0.1.")
  @Nullable Double shared;

  @Option(names = "--least-sure", description = "Label first what the model is least sure of.")
  boolean leastSure;

  @Mixin Flag.Model model;

  @Mixin Serving serving;

  @Override
  void run(Storage storage, Settings settings, Summary summary) throws IOException {
    if (model.model != null && !leastSure) {
      throw new InputException("--model is only used with --least-sure");
    }
    var options = Annotation.Options.from(settings.with("annotate.shared", shared));
    WikiFolder folder = WikiFolder.at(storage, wiki.folder);
    try (Annotation work =
        Annotation.open(
            folder,
            storage.resolve(out),
            options,
            leastSure ? new Asking(storage, settings, folder)::ask : null)) {
      Annotation.Progress so = work.progress();
      summary.line(
          "%s, %,d of them labelled in %s",
          Counted.of(so.claims(), "claim"), so.labelled(), so.file());
      Serving.serve(work.site(), settings, summary);
    }
  }
}
