package dev.factmill.datasets;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimJson;
import dev.factmill.claims.Label;
import dev.factmill.claims.rows.RowFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Cuts labelled claims into train, dev and test, with each claim once and each source page on one
 * side. It reads the files twice: to settle each claim's label, and to copy the rows that it keeps.
 *
 * @param duplicates rows of a claim that another row stands for
 * @param outvoted claims whose label a majority settled, against another
 * @param unsourced claims that name no page, and so can share their subject with another part
 */
public record Split(
    int rows, int duplicates, int outvoted, int unsourced, Map<String, Size> parts) {
  public static final String TIES = "ties";

  public record Options(double devShare, double testShare, int seed) {
    public static Options from(Settings settings) {
      double dev = settings.number("dataset.dev-share", 0, 1);
      double test = settings.number("dataset.test-share", 0, 1);
      if (dev + test >= 1) {
        throw new InputException("dataset.dev-share and dataset.test-share leave none for train");
      }
      return new Options(dev, test, settings.integer("dataset.seed", 0, Integer.MAX_VALUE));
    }

    private Map<String, Double> shares() {
      Map<String, Double> shares = new LinkedHashMap<>();
      shares.put("train", 1 - devShare - testShare);
      shares.put("dev", devShare);
      shares.put("test", testShare);
      return shares;
    }
  }

  /** What one file holds. */
  public record Size(int claims, int entities, Map<String, Integer> labels) {}

  private record Vote(Label label, int row, String source) {}

  /** One claim. */
  private static final class Ballot {
    final Map<String, Vote> votes = new LinkedHashMap<>(2);
    final String question;

    Ballot(String question) {
      this.question = question;
    }

    Map<Label, Integer> counts() {
      Map<Label, Integer> counts = new EnumMap<>(Label.class);
      votes.values().forEach(vote -> counts.merge(vote.label(), 1, Integer::sum));
      return counts;
    }

    /** The first vote for the label that has most, unless another has as many. */
    Optional<Vote> winner() {
      Map<Label, Integer> counts = counts();
      Integer most = Collections.max(counts.values());
      return Collections.frequency(counts.values(), most) > 1
          ? Optional.empty()
          : votes.values().stream().filter(v -> most.equals(counts.get(v.label()))).findFirst();
    }

    Vote kept() {
      return winner().orElse(votes.values().iterator().next());
    }

    /** That of the row which is written, or else of any other; empty if none names one. */
    String source() {
      return Stream.concat(Stream.of(kept()), votes.values().stream())
          .map(Vote::source)
          .filter(source -> !source.isEmpty())
          .findFirst()
          .orElse("");
    }

    String group() {
      return StringUtils.defaultIfEmpty(source(), question);
    }
  }

  /** Writes {@code train}, {@code dev}, {@code test} and {@code ties.jsonl} into a folder. */
  public static Split run(List<RowFile> files, Target folder, Options options) throws IOException {
    Map<String, Ballot> claims = new LinkedHashMap<>();
    int rows =
        DatasetRow.forEach(
            files,
            row -> {
              Ballot ballot = claims.computeIfAbsent(row.question(), Ballot::new);
              // An annotator's later row with the same id is a correction.
              String voter = row.annotator() + "\n" + row.claim().id();
              ballot.votes.put(voter, new Vote(row.label(), row.number(), source(row)));
            });
    Map<String, List<Ballot>> parts = assign(claims.values(), options);
    write(files, parts, folder);
    Map<String, Size> sizes = new LinkedHashMap<>();
    parts.forEach((name, ballots) -> sizes.put(name, size(ballots)));
    List<Ballot> settled = claims.values().stream().filter(b -> b.winner().isPresent()).toList();
    return new Split(
        rows,
        rows - claims.size(),
        (int) settled.stream().filter(ballot -> ballot.counts().size() > 1).count(),
        (int) settled.stream().filter(ballot -> ballot.source().isEmpty()).count(),
        sizes);
  }

  /** The first page's title, or else the first text of evidence. */
  private static String source(DatasetRow row) {
    return row.pages().stream()
        .findFirst()
        .or(() -> row.texts().stream().skip(1).findFirst())
        .orElse("")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /** In a seeded order, each entity goes to the part that is furthest from having its share. */
  private static Map<String, List<Ballot>> assign(Collection<Ballot> ballots, Options options) {
    Map<String, Double> shares = options.shares();
    Map<String, List<Ballot>> parts = new LinkedHashMap<>();
    shares.keySet().forEach(name -> parts.put(name, new ArrayList<>()));
    List<Ballot> ties = new ArrayList<>();
    Map<Long, List<Ballot>> entities = new TreeMap<>();
    for (Ballot ballot : ballots) {
      long draw = Seeded.hash(options.seed(), ballot.group());
      (ballot.winner().isEmpty() ? ties : entities.computeIfAbsent(draw, any -> new ArrayList<>()))
          .add(ballot);
    }
    // A part with no share is NaN full, which sorts last.
    Comparator<Map.Entry<String, List<Ballot>>> byFullness =
        Comparator.comparingDouble(p -> p.getValue().size() / shares.getOrDefault(p.getKey(), 0.0));
    for (List<Ballot> entity : entities.values()) {
      Collections.min(parts.entrySet(), byFullness).getValue().addAll(entity);
    }
    parts.put(TIES, ties);
    return parts;
  }

  private static void write(List<RowFile> files, Map<String, List<Ballot>> parts, Target folder)
      throws IOException {
    record Place(Ballot ballot, DatasetOutput out) {}
    List<DatasetOutput> outputs = new ArrayList<>();
    Map<Integer, Place> places = new HashMap<>();
    try {
      for (var part : parts.entrySet()) {
        Target target = folder.child(part.getKey() + ".jsonl");
        var out = new DatasetOutput(files.get(0).storage(), target, "dataset split", files);
        outputs.add(out);
        part.getValue().forEach(ballot -> places.put(ballot.kept().row(), new Place(ballot, out)));
      }
      DatasetRow.forEach(
          files,
          row -> {
            Place place = places.get(row.number());
            if (place != null) {
              place.out().add(withVotes(row.fields(), place.ballot()));
            }
          });
      for (DatasetOutput out : outputs) {
        out.commit();
      }
    } finally {
      IOUtils.close(outputs.toArray(DatasetOutput[]::new));
    }
  }

  private static ObjectNode withVotes(ObjectNode row, Ballot ballot) {
    if (ballot.votes.size() > 1) {
      ObjectNode votes = Json.MAPPER.createObjectNode();
      ballot.counts().forEach((label, count) -> votes.put(label.text(), count));
      ClaimJson.keepClashing(row, "votes");
      row.set("votes", votes);
    }
    return row;
  }

  private static Size size(List<Ballot> ballots) {
    Map<String, Integer> labels = new LinkedHashMap<>();
    for (Label label : Label.values()) {
      labels.put(label.text(), 0);
    }
    ballots.forEach(
        b -> b.winner().ifPresent(v -> labels.merge(v.label().text(), 1, Integer::sum)));
    int entities = (int) ballots.stream().map(Ballot::group).distinct().count();
    return new Size(ballots.size(), entities, labels);
  }
}
