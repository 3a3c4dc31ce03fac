package dev.factmill.report;

import static dev.factmill.report.Html.number;
import static dev.factmill.report.Html.percent;

import dev.factmill.claims.Claim;
import dev.factmill.claims.Evidence;
import dev.factmill.claims.Flip;
import dev.factmill.claims.Flips;
import dev.factmill.claims.Label;
import dev.factmill.score.Scores;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code report.mustache} shows.
 *
 * @param sampled how many claims are listed, if not all
 * @param sentences the most that are shown for one of the {@code rows}
 */
public record ReportPage(
    String claims,
    List<Fact> facts,
    Charts charts,
    @Nullable Scored scored,
    @Nullable Flipped flipped,
    @Nullable String sampled,
    int sentences,
    List<Row> rows) {
  /** A longer list shows less evidence, which is most of a report's size. */
  private static final int SHORT_LIST = 1000;

  private static final int SENTENCES = 5;

  /** As many as a default model reads together. */
  private static final int SENTENCES_IN_A_LONG_LIST = 3;

  /** A name and a value. */
  public record Fact(String name, String value) {}

  /** Metrics, and the number of claims that they are of. */
  public record Scored(String claims, List<Fact> metrics) {}

  /** One listed claim; {@code expected} is its gold label where the verdict differs. */
  public record Row(
      String id,
      String claim,
      String label,
      String style,
      @Nullable String confidence,
      boolean unasked,
      @Nullable String expected,
      Quotes quotes) {}

  /** The comparison with earlier verdicts; {@code first} says how many are listed, if not all. */
  public record Flipped(List<Fact> counts, @Nullable String first, List<FlipRow> flips) {
    public boolean any() {
      return !flips.isEmpty();
    }
  }

  /** A claim, with its earlier verdict and then its new one. */
  public record FlipRow(String id, String claim, List<Side> sides) {}

  /** One of the two verdicts of a flip. */
  public record Side(String when, String label, String style, Quotes quotes) {}

  /** The page's policy lets no script run but the one with this hash. */
  public record Assets(String css, String script, String scriptHash) {}

  /**
   * Lays out a digest.
   *
   * @param facts about the run, beyond those that the verdicts tell
   */
  public static ReportPage of(Digest digest, @Nullable Flips flips, List<Fact> facts) {
    long claims = digest.counts().claims();
    List<Listed> listed = digest.listed();
    List<Fact> all = new ArrayList<>(facts);
    Claim.Origin origin = listed.get(0).claim().origin();
    if (origin != null) {
      all.add(new Fact("Snapshot", origin.snapshot() + ", language " + origin.language()));
    }
    // A cascade decides some claims with another model or precision than others.
    all.addAll(fact("Model", listed, Claim.Verdict::model));
    all.addAll(fact("Precision", listed, Claim.Verdict::precision));
    all.add(new Fact("Claims with no evidence", number(digest.counts().withoutEvidence())));
    Scores scores = digest.scores();
    int sentences = listed.size() <= SHORT_LIST ? SENTENCES : SENTENCES_IN_A_LONG_LIST;
    return new ReportPage(
        number(claims),
        all,
        Charts.of(digest),
        scores == null ? null : scored(scores),
        flips == null ? null : flipped(flips),
        listed.size() < claims ? number(listed.size()) : null,
        sentences,
        listed.stream().map(claim -> row(claim, sentences)).toList());
  }

  public void writeTo(OutputStream out) throws IOException {
    String script = Html.resource("report/report.js");
    Assets assets =
        new Assets(
            Html.resource("report/base.css") + Html.resource("report/report.css"),
            script,
            Base64.getEncoder().encodeToString(DigestUtils.sha256(script)));
    Html.write("report/report", out, assets, charts, this);
  }

  private static List<Fact> fact(
      String name, List<Listed> listed, Function<Claim.Verdict, @Nullable String> field) {
    List<String> values =
        listed.stream()
            .map(Listed::verdict)
            .map(field)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    return values.isEmpty()
        ? List.of()
        : List.of(new Fact(name, Quotes.shortened(String.join(", ", values))));
  }

  private static Scored scored(Scores scores) {
    return new Scored(
        number(scores.claims()),
        scores.metrics().stream().map(m -> new Fact(m.name(), percent(m.value()))).toList());
  }

  private static Flipped flipped(Flips flips) {
    Flips.Counts counts = flips.counts();
    List<FlipRow> listed =
        flips.first().stream()
            .map(
                flip ->
                    new FlipRow(
                        Quotes.shortened(flip.id().asText()),
                        Quotes.shortened(flip.claim()),
                        List.of(
                            side("Before", Objects.requireNonNull(flip.previous())),
                            side("Now", flip.now()))))
            .toList();
    return new Flipped(
        List.of(
            new Fact("Flipped", number(counts.flipped())),
            new Fact("The same", number(counts.same())),
            new Fact("With no previous verdict", number(counts.unmatched()))),
        listed.size() < counts.flipped() ? number(listed.size()) : null,
        listed);
  }

  private static Side side(String when, Flip.Side side) {
    return new Side(
        when, side.label().text(), Html.style(side.label()), quotes(side.sentences(), SENTENCES));
  }

  private static Row row(Listed listed, int sentences) {
    Label label = listed.verdict().label();
    boolean unasked = listed.lacksRelevantEvidence();
    return new Row(
        Quotes.shortened(listed.claim().id().asText()),
        Quotes.shortened(listed.claim().text()),
        label.text(),
        Html.style(label),
        listed.confidence() == null || unasked ? null : percent(listed.confidence()),
        unasked,
        listed.isWrong() ? Objects.requireNonNull(listed.gold()).text() : null,
        quotes(listed.claim().evidence(), sentences));
  }

  private static Quotes quotes(List<Evidence> evidence, int most) {
    return Quotes.of(evidence.stream().limit(most).toList());
  }
}
