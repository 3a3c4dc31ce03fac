package dev.factmill.datasets.ruletaker;

import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.claims.Claim;
import dev.factmill.claims.Label;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.claims.rows.RawRow;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.claims.rows.RowReader;
import dev.factmill.datasets.DatasetOutput;
import dev.factmill.datasets.Target;
import dev.factmill.datasets.ruletaker.Theory.Question;
import dev.factmill.datasets.ruletaker.Theory.Row;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.Path;

/** Converts one split of RuleTaker's release V2020.2.4 to labelled claims. */
public final class RuleTaker {
  /** What becomes of a question that has no proof. */
  public enum Variant {
    /** It keeps the answer of the closed world, so there are two labels. */
    ORIGINAL,
    /** It is NOT ENOUGH INFO. */
    CWA,
    /** It is dropped; see {@link SkipFact}. */
    SKIP_FACT
  }

  /** The seed is of Skip-fact's deletions and of the order of rebuilt sentences. */
  public record Options(Variant variant, int seed) {
    /** Empty if the settings name no variant. */
    public static Optional<Options> from(Settings settings) {
      return settings
          .optionalText("ruletaker.variant")
          .map(
              named ->
                  new Options(
                      settings.choice("ruletaker.variant", Variant.class),
                      settings.integer("ruletaker.seed", 0, Integer.MAX_VALUE)));
    }
  }

  /** Each question is a row, or dropped as unproved, or dropped for its several proofs. */
  public record Counts(
      long theories, long questions, long unproved, long severalProofs, Map<Label, Long> rows) {}

  private final RowFile theories;
  private final Optional<RowFile> proofs;
  private final Options options;

  /** The split's proofs are in the file beside it whose name starts with {@code meta-}. */
  public RuleTaker(RowFile theories, Options options) throws IOException {
    this.theories = theories;
    this.options = options;
    proofs = proofsBeside(theories);
    if (proofs.isEmpty() && options.variant() == Variant.SKIP_FACT) {
      throw theories.fault(
          "skip-fact needs the proofs, in meta-%s beside it".formatted(theories.path().getName()));
    }
  }

  /** The theory that a converted row is about; empty for any other claim. */
  public static Optional<String> theoryOf(Claim claim) {
    return claim.columns().has("theory")
            && claim.columns().has("depth")
            && claim.sentences() != null
        ? Optional.of(claim.columns().get("theory").asText())
        : Optional.empty();
  }

  /** Writes an output of the user's, in the format that its name asks for. */
  public Counts convert(Target target) throws IOException {
    List<RowFile> inputs = Stream.concat(Stream.of(theories), proofs.stream()).toList();
    try (var out = new DatasetOutput(theories.storage(), target, "convert", inputs)) {
      Counts counts = forEachRow(row -> out.add(Json.MAPPER.valueToTree(row)));
      out.commit();
      return counts;
    }
  }

  /** Writes JSON Lines to a file that nobody reads yet. */
  public void write(Path file) throws IOException {
    try (OutputStream out = theories.storage().create(file)) {
      forEachRow(
          row -> {
            out.write(Json.MAPPER.writeValueAsBytes(row));
            out.write('\n');
          });
    }
  }

  private Counts forEachRow(IOConsumer<Row> take) throws IOException {
    Map<String, Proofs> byId = proofs.isEmpty() ? Map.of() : readProofs(proofs.get());
    Map<Label, Long> labels = new EnumMap<>(Label.class);
    long count = 0;
    long questions = 0;
    long unproved = 0;
    try (RowReader reader = theories.open()) {
      for (RawRow line = reader.next(); line != null; line = reader.next()) {
        try {
          Theory theory = Theory.read(line.readable());
          for (Row row : rows(theory, byId)) {
            take.accept(row);
            labels.merge(Label.parse(row.label()).orElseThrow(), 1L, Long::sum);
          }
          count++;
          questions += theory.questions().size();
          unproved += theory.questions().stream().filter(q -> !q.proved()).count();
        } catch (BadRow e) {
          throw theories.fault(line.line(), e.reason());
        }
      }
    }
    if (labels.isEmpty()) {
      throw theories.fault("the file holds no question for this variant");
    }
    if (options.variant() != Variant.SKIP_FACT) {
      return new Counts(count, questions, 0, 0, labels);
    }
    long kept = labels.getOrDefault(Label.SUPPORTS, 0L) + labels.getOrDefault(Label.REFUTES, 0L);
    return new Counts(count, questions, unproved, questions - unproved - kept, labels);
  }

  private List<Row> rows(Theory theory, Map<String, Proofs> byId) throws BadRow {
    if (proofs.isPresent()) {
      Proofs own = byId.get(theory.id());
      if (own == null) {
        throw new BadRow(theory.id() + " is not in " + proofs.get().path().getName());
      }
      own.requireOf(theory);
      if (options.variant() == Variant.SKIP_FACT) {
        return new SkipFact(theory, own, options.seed()).rows();
      }
    }
    return theory.questions().stream().map(q -> q.on(theory, theory.context(), label(q))).toList();
  }

  private Label label(Question question) {
    return question.proved() || options.variant() == Variant.ORIGINAL
        ? question.truth()
        : Label.NOT_ENOUGH_INFO;
  }

  private static Map<String, Proofs> readProofs(RowFile file) throws IOException {
    Map<String, Proofs> byId = new HashMap<>();
    try (RowReader reader = file.open()) {
      for (RawRow line = reader.next(); line != null; line = reader.next()) {
        try {
          byId.put(Theory.text(line.readable(), "id"), Proofs.read(line.fields()));
        } catch (BadRow e) {
          throw file.fault(line.line(), e.reason());
        }
      }
    }
    return byId;
  }

  private static Optional<RowFile> proofsBeside(RowFile file) throws IOException {
    String name = "meta-" + file.path().getName().replaceFirst("\\.gz$", "");
    for (String suffix : List.of("", ".gz")) {
      Path path = Storage.child(file.path().getParent(), name + suffix);
      if (file.storage().exists(path)) {
        return Optional.of(new RowFile(file.storage(), path, file.encoding(), file.keyColumns()));
      }
    }
    return Optional.empty();
  }
}
