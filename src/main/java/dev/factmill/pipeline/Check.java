package dev.factmill.pipeline;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.Settings;
import dev.factmill.claims.ChunkJob;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.Flips;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.index.Indexer;
import dev.factmill.report.Digest;
import dev.factmill.report.ReportPage;
import dev.factmill.report.ReportPage.Fact;
import dev.factmill.store.Output;
import dev.factmill.store.Snapshot.Corpus;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.Language;
import dev.factmill.verify.Verifier;
import dev.factmill.wiki.dump.Dump;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The main job: from a dump and a claims file to verdicts and a report, all in one folder. */
public final class Check {
  private static final String COMMAND = "check";
  private static final String JSONL = "verdicts.jsonl";
  private static final String PARQUET = "verdicts";
  private static final Set<String> SHEETS = Set.of("csv", "tsv", "xlsx");

  /** What each stage did. */
  public record Result(Refresh.Result refreshed, ClaimRun labelled, Digest digest, Path report) {}

  private final Storage storage;
  private final Settings settings;
  private final Path folder;
  private final List<Output> opened = new ArrayList<>();

  private Check(Storage storage, Settings settings, Path folder) {
    this.storage = storage;
    this.settings = settings;
    this.folder = folder;
  }

  public static Result run(
      Storage storage, Settings settings, String dump, String claims, String out)
      throws IOException {
    RowFile claimsFile = ClaimsFile.at(storage, claims, settings);
    Dump source = Dump.open(storage, dump, settings.optionalText("language").map(Language::new));
    Check check = new Check(storage, settings, storage.resolve(out));
    try {
      return check.run(source, claimsFile);
    } finally {
      IOUtils.close(check.opened.toArray(Output[]::new));
    }
  }

  private Result run(Dump dump, RowFile file) throws IOException {
    // The folder is this command's own, and holds whichever dump the user names.
    Refresh.Options refreshing = Refresh.Options.from(settings.with("refresh.force", true));
    Retrieval retrieval = new Retrieval(storage, settings);
    Digest.Options digesting = Digest.Options.from(settings);
    WikiFolder wiki = new WikiFolder(storage, new Path(folder, "wiki"));
    wiki.requireOwn();
    Output report = output("report.html", file);
    Output rejected = output("rejected.jsonl", file);
    Output flipped = output("flipped.jsonl", file);
    try (StagedClaims claims =
        StagedClaims.stage(
            file,
            report.workFolder(),
            StagedClaims.Requirement.NONE,
            settings.flag("claims.strict"))) {
      List<String> names = verdictNames(file, claims.claims());
      List<Output> verdicts = new ArrayList<>();
      for (String name : names) {
        verdicts.add(output(name, file));
      }
      Verifier verifier = new Verifier(storage, settings, dump.language());

      Refresh.Result refreshed = Refresh.run(dump, wiki, refreshing);
      Indexer.Result indexed = refreshed.indexed();
      List<ClaimStage> stages =
          List.of(
              retrieval.stage(wiki, indexed.snapshot(), claims.folder()),
              verifier.stage(claims.folder()));
      ClaimRun labelled =
          new ClaimOutputs(storage, verdicts, rejected, flipped)
              .fill(claims, stages, earlier(verdicts.get(0)), "Labelling claims");
      retireVerdictsOtherThan(names, file);

      Digest digest =
          Digest.of(
              ClaimsFile.ofVerdicts(storage, verdicts.get(0).path().toString()), null, digesting);
      List<Fact> facts = facts(indexed.snapshot().corpus(), labelled);
      String inputs = Fingerprint.of(ChunkJob.fingerprint(claims, stages), digesting, facts);
      // A current report stays, since the verdicts that its flips were from are gone.
      if (!report.isCurrent(inputs)) {
        Flips flips = labelled.relabelled() == null ? null : labelled.relabelled().flips();
        report.commitFile(inputs, ReportPage.of(digest, flips, facts)::writeTo);
      }
      return new Result(refreshed, labelled, digest, report.path());
    }
  }

  /** The last run's verdicts, whose answers need not be asked for again. */
  private @Nullable RowFile earlier(Output verdicts) throws IOException {
    return verdicts.hasEarlier()
        ? ClaimsFile.ofVerdicts(storage, verdicts.path().toString())
        : null;
  }

  /** The verdicts, and then a spreadsheet of them if the claims came as one. */
  private List<String> verdictNames(RowFile file, long claims) {
    boolean large = claims > settings.integer("check.max-jsonl-claims", 0, Integer.MAX_VALUE);
    String main = large ? PARQUET : JSONL;
    return SHEETS.contains(file.extension())
        ? List.of(main, PARQUET + "." + file.extension())
        : List.of(main);
  }

  /** Verdicts on an earlier claims file, in another format, would pass for this run's. */
  private void retireVerdictsOtherThan(List<String> names, RowFile claims) throws IOException {
    List<String> all = new ArrayList<>(List.of(JSONL, PARQUET));
    SHEETS.forEach(extension -> all.add(PARQUET + "." + extension));
    all.removeAll(names);
    for (String name : all) {
      Path path = new Path(folder, name);
      if (!Output.overlap(path, claims.path())) {
        Output.retire(storage, path, COMMAND);
      }
    }
  }

  private Output output(String name, RowFile claims) throws IOException {
    Path path = new Path(folder, name);
    Output.requireApart(path, claims.path());
    Output output = Output.at(storage, path, COMMAND, settings.flag("overwrite"));
    opened.add(output);
    return output;
  }

  private static List<Fact> facts(Corpus corpus, ClaimRun labelled) {
    List<Fact> facts = new ArrayList<>(List.of(Reporting.searched(corpus.describe())));
    if (labelled.rejected() > 0) {
      facts.add(new Fact("Rejected rows", labelled.rejected() + ", in rejected.jsonl"));
    }
    labelled.notes().forEach(note -> facts.add(new Fact("Note", note)));
    return facts;
  }
}
