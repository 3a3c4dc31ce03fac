package dev.factmill.verify;

import dev.factmill.base.Fingerprint;
import dev.factmill.claims.Answers;
import dev.factmill.claims.Claim;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Probabilities;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.model.Input;
import dev.factmill.text.Language;
import dev.factmill.verify.Reading.Decision;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each claim a verdict on its evidence. The tasks of an executor share one model. */
public final class VerifyStage implements ClaimStage {
  private static final int VERSION = 5;

  /** What the driver has found out about a checkpoint. */
  record Model(String name, LabelHead head, ConcatInput input, NliManner nli)
      implements Serializable {}

  private final Model model;
  private final List<Tier> tiers;
  private final Asker asker = new Asker();
  private final Language language;
  private final @Nullable HiddenNames names;

  VerifyStage(Model model, List<Tier> tiers, Language language, @Nullable HiddenNames names) {
    this.model = model;
    this.tiers = tiers;
    this.language = language;
    this.names = names;
  }

  /** The same stage with no memory of answers, for timing it. */
  public VerifyStage afresh() {
    return new VerifyStage(model, tiers, language, names);
  }

  /** What {@code verify} needs of a row. Empty evidence will do, and gives NOT ENOUGH INFO. */
  public static void requireEvidence(Claim claim) throws BadRow {
    if (claim.sentences() == null) {
      throw new BadRow("no evidence text; add an 'evidence' column, or use 'label' with a wiki");
    }
  }

  @Override
  public String fingerprint() {
    return Fingerprint.of(
        VERSION,
        model.name(),
        tiers.stream().map(Tier::fingerprint).toList(),
        model.nli(),
        language,
        names == null ? "" : names.anonymiser().fingerprint());
  }

  @Override
  public List<Claim> apply(List<Claim> claims) throws IOException {
    return apply(claims, Answers.NONE);
  }

  @Override
  public List<Claim> apply(List<Claim> claims, Answers known) throws IOException {
    return names == null
        ? decide(claims, known)
        : names.verdicts(claims, hidden -> decide(hidden, known));
  }

  private List<Claim> decide(List<Claim> claims, Answers known) throws IOException {
    List<Hearing> hearings = claims.stream().map(this::hearing).toList();
    List<Hearing> open = hearings.stream().filter(Hearing::hasPairs).toList();
    for (Tier tier : tiers) {
      asker.ask(tier, open, known);
      open = open.stream().filter(hearing -> !hearing.standsWithin(tier.margin())).toList();
    }
    return hearings.stream().map(this::verdict).toList();
  }

  /** The model's answers on all sentences and then on each alone, to fit a calibration on. */
  public List<Probabilities> answers(String claim, List<Evidence> evidence) throws IOException {
    List<Input> pairs = ConcatReading.jointAndAlone(claim, evidence, model.input());
    return asker.answers(tiers.get(tiers.size() - 1), pairs, Answers.NONE).stream()
        .map(answer -> model.head().probabilities(answer.getValue()))
        .toList();
  }

  public List<FirstAnswer> firstAnswers(List<Claim> claims) throws IOException {
    List<Hearing> hearings =
        claims.stream()
            .map(claim -> hearing(names == null ? claim : names.anonymiser().hide(claim)))
            .toList();
    asker.ask(tiers.get(0), hearings, Answers.NONE);
    return hearings.stream().map(FirstAnswer::of).toList();
  }

  private Hearing hearing(Claim claim) {
    Reading reading =
        model.head().isNli()
            ? model.nli().of(claim, language)
            : new ConcatReading(claim, model.input());
    return new Hearing(claim, reading, model.head());
  }

  private Claim verdict(Hearing hearing) {
    Decision decision = hearing.decision();
    var verdict =
        new Claim.Verdict(
            decision.probabilities().likeliest(),
            decision.probabilities(),
            hearing.isDecidedByStudent() ? model.name() + "/" + Student.FOLDER : model.name(),
            tiers.get(0).precision(),
            new Answers(hearing.said()).text());
    return hearing.claim().withVerdict(verdict, decision.bestFirst());
  }
}
