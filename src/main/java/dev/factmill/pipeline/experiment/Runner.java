package dev.factmill.pipeline.experiment;

import dev.factmill.base.InputException;
import dev.factmill.base.Progress;
import dev.factmill.base.Settings;
import dev.factmill.pipeline.Recipe.Stage;
import dev.factmill.pipeline.Training;
import dev.factmill.pipeline.experiment.Experiment.Subject;
import dev.factmill.pipeline.experiment.Experiment.Trial;
import dev.factmill.pipeline.experiment.Ledger.Result;
import dev.factmill.report.Grid;
import dev.factmill.store.Storage;
import dev.factmill.train.TestRows;
import dev.factmill.train.TfIdfBaseline;
import dev.factmill.verify.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;

/** Runs an experiment's unfinished trials, one after another on one Spark session. */
public final class Runner {
  private final Storage storage;
  private final Experiment experiment;
  private final boolean keepModels;
  private final Ledger ledger;
  private final Training training;
  private final Tables tables;

  public Runner(Storage storage, Settings settings, Experiment experiment, String out)
      throws IOException {
    this.storage = storage;
    this.experiment = experiment;
    keepModels = settings.flag("experiment.keep-models");
    Path work = new Path(storage.resolve(out), "work");
    ledger = new Ledger(storage, work);
    tables =
        new Tables(storage, experiment, ledger, storage.resolve(out), settings.flag("overwrite"));
    training =
        new Training(
            storage, settings, new Training.Corpus(null, null), work.toString(), any -> {});
  }

  /**
   * The trials whose cell's name holds one of these texts, or all if there are none. First seeds
   * come first, so that a run that is cut short has something in every cell.
   */
  public List<Trial> choose(List<String> only) {
    for (String text : only) {
      if (experiment.trials().stream().noneMatch(trial -> isNamed(trial, text))) {
        throw new InputException("no cell's name holds '" + text + "'; --list shows them");
      }
    }
    return experiment.trials().stream()
        .filter(trial -> only.isEmpty() || only.stream().anyMatch(text -> isNamed(trial, text)))
        .sorted(Comparator.comparingInt(Trial::seed))
        .toList();
  }

  public boolean isFinished(Trial trial) {
    return ledger.isFinished(trial);
  }

  /**
   * Checks all the trials, then runs them, and writes the tables after each. One that fails for a
   * fault in its input, such as a rate at which it diverges, does not stop the others.
   */
  public Grid run(List<Trial> chosen) throws IOException {
    List<Trial> due = chosen.stream().filter(trial -> !isFinished(trial)).toList();
    check(due);
    Grid grid = tables.write();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < due.size(); i++) {
      Trial trial = due.get(i);
      if (isFinished(trial)) {
        continue;
      }
      String name = trial.cell() + ", seed " + trial.seed();
      Progress.say("[%d/%d] %s".formatted(i + 1, due.size(), name));
      try {
        run(trial);
      } catch (Exception failure) {
        InputException fault = ExceptionUtils.throwableOfType(failure, InputException.class);
        if (fault == null) {
          throw failure;
        }
        Progress.say("  Failed: " + fault.getMessage());
        faults.add(name + ": " + fault.getMessage());
      }
      grid = tables.write();
      deleteSpentModels(trial);
    }
    if (!faults.isEmpty()) {
      throw new InputException(
          "%s (%d of %d runs failed; the tables have the rest)"
              .formatted(faults.get(0), faults.size(), due.size()));
    }
    return grid;
  }

  private void check(List<Trial> due) throws IOException {
    Set<Path> checked = new HashSet<>();
    Set<List<String>> read = new HashSet<>();
    for (Trial trial : due) {
      List<Stage> stages = trial.recipe().stages();
      for (int i = 0; i < stages.size(); i++) {
        if (checked.add(ledger.models(trial).get(i))) {
          training.check(stages.get(i));
        }
      }
      for (Stage test : trial.tests()) {
        training.check(test);
        if (read.add(test.files())) {
          training.checkRows(test);
        }
      }
    }
  }

  private void run(Trial trial) throws IOException {
    IOFunction<Stage, Result> measure = prepare(trial);
    for (int test = 0; test < trial.tests().size(); test++) {
      if (ledger.result(trial, test).isEmpty()) {
        ledger.record(trial, test, measure.apply(trial.tests().get(test)));
      }
    }
  }

  /** Trains what the trial needs, and returns the way to test that. */
  private IOFunction<Stage, Result> prepare(Trial trial) throws IOException {
    List<Stage> stages = trial.recipe().stages();
    if (trial.subject() == Subject.RETRIEVAL) {
      return test -> training.withRows(test, Measuring::evidence);
    }
    if (trial.subject() == Subject.TF_IDF) {
      TfIdfBaseline baseline = training.withRows(stages.get(stages.size() - 1), TfIdfBaseline::fit);
      return test -> training.withRows(test, rows -> Measuring.baseline(rows, baseline));
    }
    String model = Storage.show(training.followInto(trial.recipe(), ledger.models(trial)));
    return test -> training.withRows(test, rows -> verdicts(rows, model));
  }

  private Result verdicts(TestRows rows, String model) throws IOException {
    Verifier verifier =
        new Verifier(storage, rows.settings().with("verify.model", model), rows.language());
    return Measuring.verdicts(rows, verifier.stage(rows.scratch()));
  }

  private void deleteSpentModels(Trial ended) throws IOException {
    if (keepModels || ended.subject() != Subject.MODEL) {
      return;
    }
    Set<Path> spent = new HashSet<>(ledger.models(ended));
    experiment.trials().stream()
        .filter(trial -> !isFinished(trial))
        .forEach(trial -> ledger.models(trial).forEach(spent::remove));
    for (Path model : spent) {
      storage.delete(model);
    }
  }

  private static boolean isNamed(Trial trial, String text) {
    return trial.cell().toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT));
  }
}
