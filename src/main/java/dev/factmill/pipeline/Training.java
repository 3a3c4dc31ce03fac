package dev.factmill.pipeline;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.StagedClaims;
import dev.factmill.index.Indexer;
import dev.factmill.pipeline.ModelFolder.Run;
import dev.factmill.pipeline.Recipe.Stage;
import dev.factmill.retrieve.FeatureRanker;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.LocalCopies;
import dev.factmill.store.Output;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.train.RankerFitter;
import dev.factmill.train.RunOptions;
import dev.factmill.train.Slots;
import dev.factmill.train.TestRows;
import dev.factmill.train.Trainer;
import dev.factmill.wiki.Parser;
import dev.factmill.wiki.dump.Dump;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The {@code train} workflows. All stages are checked before the first one starts. */
public final class Training {
  /** A stage's run, and whether it was already there. */
  public record Result(String stage, Path folder, Run run, boolean unchanged) {}

  /** The user's wiki or dump, if any, for stages that name no dump of their own. */
  public record Corpus(@Nullable String wiki, @Nullable String dump) {}

  /** A checked stage, and the way to its wiki, which may still have to be built. */
  private record Ready(
      Settings settings, TrainingStage stage, @Nullable IOSupplier<RetrieveStage> wiki) {}

  private final Storage storage;
  private final Settings settings;
  private final Corpus corpus;
  private final Path out;
  private final Consumer<Result> onStageEnd;

  /** Even to find a dump unchanged means reading it all. */
  private final Map<String, Snapshot> indexed = new HashMap<>();

  public Training(
      Storage storage, Settings settings, Corpus corpus, String out, Consumer<Result> onStageEnd)
      throws IOException {
    this.storage = storage;
    this.settings = settings;
    this.corpus = corpus;
    this.out = storage.resolve(out);
    this.onStageEnd = onStageEnd;
  }

  /** One stage, straight into the output folder. */
  public Path train(List<String> files, @Nullable String dev, String base) throws IOException {
    Stage stage = new Stage("", files, dev, null, false, settings);
    ModelFolder folder = claimOutput(base);
    run(List.of(stage), base, any -> folder.root());
    return out;
  }

  /** Each stage into a folder of its own; the last one's model is then copied to the top. */
  public Path follow(Recipe recipe, @Nullable String otherBase) throws IOException {
    String base = otherBase != null ? otherBase : recipe.base();
    if (base == null) {
      throw new InputException("the recipe names no base model; add --base");
    }
    ModelFolder folder = claimOutput(base);
    List<Stage> stages = new Bootstrapping(settings, corpus, folder).fill(recipe, this::wiki);
    Result last = run(stages, base, stage -> new Path(out, "stages/" + stage.name()));
    if (folder.finished(last.run().inputs()).isEmpty()) {
      folder.publish(last.run(), new ModelFolder(storage, last.folder()).files());
    }
    return out;
  }

  /** Each stage into the folder of its place in the list. Returns the last of them. */
  public Path followInto(Recipe recipe, List<Path> folders) throws IOException {
    claimOutput();
    List<String> names = recipe.stages().stream().map(Stage::name).toList();
    String base = Objects.requireNonNull(recipe.base());
    return run(recipe.stages(), base, stage -> folders.get(names.indexOf(stage.name()))).folder();
  }

  /** Refuses a stage's bad settings and missing files, without reading its rows. */
  public void check(Stage stage) throws IOException {
    Bootstrapping.refuse(stage);
    var checked = new TrainingStage(stage, new ModelFolder(storage, out), wiki(stage) != null);
    for (String file : checked.fileNames()) {
      storage.status(storage.resolve(file));
    }
  }

  /** Refuses a stage's bad rows. */
  public void checkRows(Stage stage) throws IOException {
    try (TrainingStage files = new TrainingStage(stage, claimOutput(), wiki(stage) != null)) {
      files.readFiles();
    }
  }

  /**
   * Lends the rows of a stage's files, with evidence from its wiki, to work that trains nothing.
   */
  public <R> R withRows(Stage stage, IOFunction<TestRows, R> work) throws IOException {
    IOSupplier<RetrieveStage> wiki = wiki(stage);
    try (TrainingStage files = new TrainingStage(stage, claimOutput(), wiki != null)) {
      files.readFiles();
      return work.apply(
          new TestRows(files.source(wiki == null ? null : wiki.get()), stage.settings()));
    }
  }

  /** One feature ranker, fitted on the files of all the stages together. */
  public RankerFitter.Result fitRanker(List<Stage> stages) throws IOException {
    ModelFolder folder = claimOutput();
    try {
      List<IOSupplier<RankerFitter.Source>> checked = new ArrayList<>();
      for (Stage stage : stages) {
        IOSupplier<RetrieveStage> wiki = wiki(stage);
        if (wiki == null) {
          throw new InputException("a ranker learns from a wiki's sentences; add --wiki or --dump");
        }
        for (String file : stage.files()) {
          StagedClaims claims = TrainingStage.read(file, stage.settings(), folder);
          checked.add(() -> new RankerFitter.Source(claims, wiki.get()));
        }
      }
      List<RankerFitter.Source> sources = new ArrayList<>();
      for (IOSupplier<RankerFitter.Source> source : checked) {
        sources.add(source.get());
      }
      RankerFitter.Result fitted = RankerFitter.fit(sources);
      storage.write(new Path(out, FeatureRanker.FILE), Storage.json(fitted.ranker()));
      return fitted;
    } finally {
      storage.delete(folder.scratch());
    }
  }

  private ModelFolder claimOutput(String base) throws IOException {
    Output.requireApart(out, storage.resolve(base));
    return claimOutput();
  }

  private ModelFolder claimOutput() throws IOException {
    if (corpus.wiki() != null) {
      Output.requireApart(out, storage.resolve(corpus.wiki()));
    }
    return ModelFolder.claim(storage, out, settings.flag("overwrite"));
  }

  private Result run(List<Stage> stages, String base, Function<Stage, Path> place)
      throws IOException {
    List<Ready> ready = new ArrayList<>();
    try {
      for (Stage given : stages) {
        Stage stage = ChoiceStage.onRows(given, new ModelFolder(storage, out));
        IOSupplier<RetrieveStage> wiki = wiki(stage);
        ModelFolder folder =
            ModelFolder.claim(storage, place.apply(stage), settings.flag("overwrite"));
        TrainingStage training = new TrainingStage(stage, folder, wiki != null);
        ready.add(new Ready(stage.settings(), training, wiki));
        training.readFiles();
      }
      for (Stage stage : stages) {
        Slots.require(RunOptions.from(stage.settings()));
      }
      Result result = run(ready.get(0), base, base);
      for (Ready next : ready.subList(1, ready.size())) {
        List<Path> files = new ModelFolder(storage, result.folder()).files();
        String local = LocalCopies.of(storage, files, result.run().inputs()).toString();
        result = run(next, local, "stage " + result.stage());
      }
      if (settings.text("train.evidence").equalsIgnoreCase("sentences")) {
        // retrieve.ranker would take an earlier feature ranker, and not this cross-encoder.
        storage.delete(new Path(out, FeatureRanker.FILE));
      }
      return result;
    } finally {
      IOUtils.close(ready.stream().map(Ready::stage).toArray(TrainingStage[]::new));
      storage.delete(new ModelFolder(storage, out).scratch());
    }
  }

  private Result run(Ready ready, String base, String baseName) throws IOException {
    Trainer trainer = new Trainer(storage, ready.settings(), base);
    Result result =
        ready.stage().run(trainer, baseName, ready.wiki() == null ? null : ready.wiki().get());
    onStageEnd.accept(result);
    return result;
  }

  private @Nullable IOSupplier<RetrieveStage> wiki(Stage stage) throws IOException {
    Settings own = stage.settings();
    Retrieval retrieval = new Retrieval(storage, own);
    Path scratch = new Path(new ModelFolder(storage, out).scratch(), UUID.randomUUID().toString());
    if (!stage.ownDump() && corpus.wiki() != null) {
      WikiFolder wiki = WikiFolder.at(storage, corpus.wiki());
      Snapshot snapshot = wiki.requireIndexed();
      return () -> retrieval.stage(wiki, snapshot, scratch);
    }
    String path = stage.ownDump() || corpus.dump() == null ? stage.dump() : corpus.dump();
    if (path == null) {
      return null;
    }
    Dump dump = Dump.open(storage, path, own.optionalText("language").map(Language::new));
    Parser.Options parsing = Parser.Options.from(own);
    Indexer.Options indexing = Indexer.Options.from(own);
    // Stages that read a dump alike share its wiki, and find it parsed and indexed.
    String alike = Fingerprint.of(storage.resolve(path).toString(), parsing.scope());
    String name = dump.language().code() + "-" + alike.substring(0, 8);
    WikiFolder wiki = new WikiFolder(storage, new Path(out, "wikis/" + name));
    return () -> {
      Snapshot snapshot = indexed.get(name);
      if (snapshot == null) {
        Parser.run(dump, wiki, parsing);
        snapshot = Indexer.run(wiki, indexing).snapshot();
        indexed.put(name, snapshot);
      }
      return retrieval.stage(wiki, snapshot, scratch);
    };
  }
}
