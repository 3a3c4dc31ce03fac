package dev.factmill.pipeline;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.datasets.ruletaker.RuleTaker;
import dev.factmill.pipeline.ModelFolder.Run;
import dev.factmill.report.Curves;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.Storage;
import dev.factmill.train.DataOptions;
import dev.factmill.train.FitOptions;
import dev.factmill.train.RunOptions;
import dev.factmill.train.Trainer;
import dev.factmill.train.TrainingRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One training run, from labelled files to a published model. Closing deletes its scratch files.
 */
final class TrainingStage implements Closeable {
  private final Recipe.Stage stage;
  private final Storage storage;
  private final ModelFolder folder;
  private final boolean hasWiki;
  private final List<StagedClaims> files = new ArrayList<>();

  /** Refuses bad settings. */
  TrainingStage(Recipe.Stage stage, ModelFolder folder, boolean hasWiki) {
    this.stage = stage;
    this.storage = folder.storage();
    this.folder = folder;
    this.hasWiki = hasWiki;
    dataOptions(0);
    FitOptions.from(stage.settings());
    RunOptions.from(stage.settings());
  }

  ModelFolder folder() {
    return folder;
  }

  /** Reads the training files and then any dev file, and refuses bad ones. */
  void readFiles() throws IOException {
    for (String name : fileNames()) {
      files.add(read(name, stage.settings(), folder));
    }
  }

  static StagedClaims read(String name, Settings settings, ModelFolder folder) throws IOException {
    RowFile file = ClaimsFile.at(folder.storage(), name, settings);
    Optional<RuleTaker.Options> variant = RuleTaker.Options.from(settings);
    if (variant.isPresent()) {
      Path rows = new Path(folder.scratch(), "ruletaker-" + UUID.randomUUID() + ".jsonl");
      new RuleTaker(file, variant.get()).write(rows);
      file = ClaimsFile.ofVerdicts(folder.storage(), rows.toString());
    }
    boolean strict = settings.flag("claims.strict");
    return StagedClaims.stage(file, folder.scratch(), TrainingRows.LABELLED, strict);
  }

  TrainingRows.Source source(@Nullable RetrieveStage wiki) {
    int trainingFiles = stage.files().size();
    StagedClaims dev = stage.dev() == null ? null : files.get(trainingFiles);
    List<StagedClaims> train = files.subList(0, trainingFiles);
    DataOptions data = dataOptions(train.stream().mapToLong(StagedClaims::claims).sum());
    return new TrainingRows.Source(train, dev, wiki, data);
  }

  Training.Result run(Trainer trainer, String base, @Nullable RetrieveStage wiki)
      throws IOException {
    TrainingRows.Source source = source(wiki);
    String inputs = Fingerprint.of(source.fingerprint(), trainer.fingerprint());
    Optional<Run> finished = folder.finished(inputs);
    if (finished.isPresent()) {
      return new Training.Result(stage.name(), folder.root(), finished.get(), true);
    }

    Path work = folder.work(inputs);
    TrainingRows rows = TrainingRows.prepare(storage, source, new Path(work, "rows"));
    Trainer.Result trained = trainer.fit(rows, work);
    describe(trained);
    Run run =
        new Run(
            ModelFolder.FORMAT,
            inputs,
            base,
            trainer.compute().engine().name().toLowerCase(Locale.ROOT),
            trainer.compute().precision().name().toLowerCase(Locale.ROOT),
            trained.newHead(),
            rows.counts(),
            trained.history().steps().size(),
            trained.plannedSteps(),
            trained.best(),
            trained.calibrated());
    folder.publish(run, storage.list(trained.model()).stream().map(FileStatus::getPath).toList());
    return new Training.Result(stage.name(), folder.root(), run, false);
  }

  /** Puts the curves, and the rows that were rejected, beside the model. */
  private void describe(Trainer.Result trained) throws IOException {
    Path model = trained.model();
    Curves curves = new Curves(trained.history(), trained.best());
    storage.write(new Path(model, "curves.csv"), curves::writeTable);
    storage.write(new Path(model, "curves.svg"), curves::writePlot);
    for (int i = 0; i < files.size(); i++) {
      List<Path> rejected = List.of(files.get(i).rejectedRows());
      if (files.get(i).rejected() > 0) {
        String name =
            "rejected-%s.jsonl".formatted(i < stage.files().size() ? "train-" + (i + 1) : "dev");
        storage.write(new Path(model, name), out -> storage.concatenate(rejected, out));
      }
    }
  }

  private DataOptions dataOptions(long rows) {
    return DataOptions.from(stage.settings(), hasWiki, stage.dev() != null, rows);
  }

  List<String> fileNames() {
    List<String> names = new ArrayList<>(stage.files());
    if (stage.dev() != null) {
      names.add(stage.dev());
    }
    return names;
  }

  @Override
  public void close() throws IOException {
    storage.delete(folder.scratch());
  }
}
