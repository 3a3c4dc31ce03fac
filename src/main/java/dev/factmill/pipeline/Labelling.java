package dev.factmill.pipeline;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.ClaimsFile;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.StagedClaims.Requirement;
import dev.factmill.claims.rows.OutputFormat;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.datasets.AnonymiseStage;
import dev.factmill.datasets.Anonymiser;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.Output;
import dev.factmill.store.Snapshot;
import dev.factmill.store.Storage;
import dev.factmill.store.WikiFolder;
import dev.factmill.text.EnglishText;
import dev.factmill.text.Language;
import dev.factmill.verify.Verifier;
import dev.factmill.verify.VerifyStage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The workflows from one claims file to one output. */
public final class Labelling {
  /** Chooses the stages, once the claims are known to be good. */
  @FunctionalInterface
  private interface Plan {
    List<ClaimStage> stages(StagedClaims claims) throws IOException;
  }

  private final Storage storage;
  private final Settings settings;
  private final RowFile file;
  private final Path out;

  public Labelling(Storage storage, Settings settings, String claims, String out)
      throws IOException {
    this.storage = storage;
    this.settings = settings;
    this.file = ClaimsFile.at(storage, claims, settings);
    this.out = storage.resolve(out);
  }

  public ClaimRun retrieve(WikiFolder wiki) throws IOException {
    IOFunction<StagedClaims, RetrieveStage> search = retrieval(wiki);
    return run(
        "retrieve",
        "Finding evidence",
        Requirement.NONE,
        null,
        claims -> List.of(search.apply(claims)));
  }

  public ClaimRun verify() throws IOException {
    return run(
        "verify",
        "Verifying claims",
        VerifyStage::requireEvidence,
        null,
        claims -> List.of(verification(language(settings, file, claims.sample()), claims)));
  }

  public ClaimRun anonymise() throws IOException {
    Plan plan =
        claims -> {
          Language language = languageOf(claims.sample(), settings).orElse(Language.UNDETERMINED);
          return List.of(new AnonymiseStage(Anonymiser.from(settings, language)));
        };
    return run("anonymise", "Hiding names", AnonymiseStage::requireEvidence, null, plan);
  }

  /** With {@code previous} verdicts, the model is asked only what it was not asked for those. */
  public ClaimRun label(WikiFolder wiki, @Nullable String previous) throws IOException {
    IOFunction<StagedClaims, RetrieveStage> search = retrieval(wiki);
    return run(
        "label",
        "Labelling claims",
        Requirement.NONE,
        previous == null ? null : earlier(previous),
        claims -> {
          RetrieveStage retrieve = search.apply(claims);
          return List.of(retrieve, verification(retrieve.language(), claims));
        });
  }

  /** A scheduled job may name its own output, which its first run does not find. */
  private @Nullable RowFile earlier(String previous) throws IOException {
    boolean firstRun = storage.resolve(previous).equals(out) && !holdsAnything(out);
    return firstRun ? null : ClaimsFile.ofVerdicts(storage, previous);
  }

  private boolean holdsAnything(Path path) throws IOException {
    return storage.exists(path) && storage.fileSystem(path).getContentSummary(path).getLength() > 0;
  }

  private Path beside(String suffix) {
    return Storage.child(out.getParent(), out.getName() + suffix);
  }

  private IOFunction<StagedClaims, RetrieveStage> retrieval(WikiFolder wiki) throws IOException {
    Output.requireApart(out, wiki.root());
    OutputFormat format = OutputFormat.of(out);
    if (settings.flag("retrieve.explain")
        && format != OutputFormat.JSONL
        && format != OutputFormat.PARQUET) {
      throw new InputException("a spreadsheet has no room for --explain; write .jsonl or Parquet");
    }
    Snapshot snapshot = wiki.requireIndexed();
    Retrieval retrieval = new Retrieval(storage, settings);
    return claims -> retrieval.stage(wiki, snapshot, claims.folder());
  }

  private VerifyStage verification(Language language, StagedClaims claims) throws IOException {
    return new Verifier(storage, settings, language).stage(claims.folder());
  }

  private ClaimRun run(
      String command, String work, Requirement requirement, @Nullable RowFile previous, Plan plan)
      throws IOException {
    OutputFormat format = OutputFormat.of(out);
    Output.requireApart(out, file.path());
    Path flippedRows = beside(".flipped.jsonl");
    Output.requireApart(flippedRows, file.path());
    boolean overwrite = settings.flag("overwrite");
    try (Output output = Output.at(storage, out, command, overwrite);
        Output rejected = Output.at(storage, beside(".rejected.jsonl"), command, overwrite);
        Output flipped = Output.at(storage, flippedRows, command, overwrite);
        StagedClaims claims =
            StagedClaims.stage(
                file, output.workFolder(), requirement, settings.flag("claims.strict"))) {
      format.requireRoomFor(claims.claims(), out);
      return new ClaimOutputs(storage, List.of(output), rejected, flipped)
          .fill(claims, plan.stages(claims), previous, work);
    }
  }

  static Language language(Settings settings, RowFile file, List<Claim> sample) {
    return languageOf(sample, settings)
        .orElseThrow(
            () ->
                file.fault(
                    "the claims are not plainly English; name their language, as in --language da,"
                        + " so that a model that knows it can be chosen"));
  }

  /**
   * The language that the user names, or that of the wiki that the evidence is from. Nothing if a
   * model must be chosen by it and it is not known.
   */
  public static Optional<Language> languageOf(List<Claim> sample, Settings settings) {
    Claim.Origin origin = sample.isEmpty() ? null : sample.get(0).origin();
    var named = settings.optionalText("language");
    if (named.isPresent()) {
      return named.map(Language::new);
    }
    if (origin != null) {
      return Optional.of(new Language(origin.language()));
    }
    if (sample.isEmpty()
        || EnglishText.isEnglish(sample.stream().flatMap(Labelling::texts).toList())) {
      return Optional.of(Language.ENGLISH);
    }
    return settings.optionalText("verify.model").map(any -> Language.UNDETERMINED);
  }

  private static Stream<String> texts(Claim claim) {
    return Stream.concat(Stream.of(claim.text()), claim.evidence().stream().map(Evidence::text));
  }
}
