package dev.factmill.datasets;

import dev.factmill.claims.Label;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.score.Gold;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What files of claims hold.
 *
 * @param entities the distinct source pages
 * @param labels the three verdicts, and {@code other} if any row has none of them
 * @param dictionaryUse the share of SUPPORTS and REFUTES rows that name a page beyond their source
 * @param mendable rows with wrongly decoded text, all of which can be mended
 * @param damaged rows with some that cannot
 */
public record ClaimStats(
    int rows,
    int distinctClaims,
    int entities,
    int generated,
    Map<String, Counts> labels,
    double dictionaryUse,
    int mendable,
    int damaged) {

  /** The rows of one label; {@code severalPages} of them use the dictionary. */
  public record Counts(int rows, int withoutEvidenceText, int severalPages) {
    private static final Counts NONE = new Counts(0, 0, 0);

    private Counts plus(Counts other) {
      return new Counts(
          rows + other.rows,
          withoutEvidenceText + other.withoutEvidenceText,
          severalPages + other.severalPages);
    }
  }

  public static ClaimStats of(List<RowFile> files) throws IOException {
    Map<String, Counts> labels = new LinkedHashMap<>();
    for (Label label : Label.values()) {
      labels.put(label.text(), Counts.NONE);
    }
    Set<Long> claims = new HashSet<>();
    Set<String> entities = new HashSet<>();
    Map<Mojibake, Integer> decoded = new EnumMap<>(Mojibake.class);
    AtomicInteger generated = new AtomicInteger();
    int rows =
        DatasetRow.forEach(
            files,
            row -> {
              List<String> pages =
                  row.pages().stream().map(p -> p.toLowerCase(Locale.ROOT)).distinct().toList();
              int bare = row.claim().evidence().isEmpty() ? 1 : 0;
              String label = Gold.label(row.fields()).map(Label::text).orElse("other");
              labels.merge(label, new Counts(1, bare, pages.size() > 1 ? 1 : 0), Counts::plus);
              claims.add(Seeded.hash(0, row.question()));
              pages.stream().limit(1).forEach(entities::add);
              if (Generated.marks(row.claim())) {
                generated.incrementAndGet();
              }
              RowTexts.in(row.fields())
                  .map(Mojibake::of)
                  .max(Enum::compareTo)
                  .ifPresent(worst -> decoded.merge(worst, 1, Integer::sum));
            });
    Counts verifiable =
        labels
            .getOrDefault(Label.SUPPORTS.text(), Counts.NONE)
            .plus(labels.getOrDefault(Label.REFUTES.text(), Counts.NONE));
    return new ClaimStats(
        rows,
        claims.size(),
        entities.size(),
        generated.get(),
        labels,
        verifiable.severalPages() / Math.max(1.0, verifiable.rows()),
        decoded.getOrDefault(Mojibake.MENDABLE, 0),
        decoded.getOrDefault(Mojibake.DAMAGED, 0));
  }

  /** Writes all the rows, with each text mended that can be. */
  public static void mend(List<RowFile> files, Target target) throws IOException {
    try (var out = new DatasetOutput(files.get(0).storage(), target, "dataset stats", files)) {
      DatasetRow.forEach(files, row -> out.add(RowTexts.replace(row.fields(), Mojibake::mend)));
      out.commit();
    }
  }
}
