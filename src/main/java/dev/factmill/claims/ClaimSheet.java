package dev.factmill.claims;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.InputException;
import dev.factmill.claims.Claim.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Claims laid flat for a spreadsheet: the user's columns, verdict, confidence, then text, page and
 * link for each sentence, and what {@code --previous} needs. Evidence with no verdict also tells
 * {@code verify} where it is from. Show it every claim before asking for the header.
 */
final class ClaimSheet {
  private static final int MAX_COLUMNS = 16_384;

  private final Set<String> userColumns = new LinkedHashSet<>();
  private boolean hasVerdicts;
  private boolean hasAliases;
  private int sentences;

  static String textColumn(int n) {
    return "evidence_" + n;
  }

  static String pageColumn(int n) {
    return "page_" + n;
  }

  static String lineColumn(int n) {
    return "line_" + n;
  }

  static String linkColumn(int n) {
    return "link_" + n;
  }

  static String aliasColumn(int n) {
    return "alias_" + n;
  }

  /** Whether a row is of a sheet that {@code retrieve} wrote. */
  static boolean isRetrieved(ObjectNode row) {
    return row.has(textColumn(1)) && row.has("wiki_language");
  }

  /** Whether a column of such a row holds a part of a sentence. */
  static boolean isEvidenceColumn(String name) {
    return name.matches("(evidence|page|link|line|alias)_\\d+");
  }

  void makeRoomFor(Claim claim) {
    claim.columns().fieldNames().forEachRemaining(userColumns::add);
    hasVerdicts |= claim.verdict() != null;
    hasAliases |= claim.evidence().stream().anyMatch(sentence -> sentence.alias() != null);
    sentences = Math.max(sentences, claim.evidence().size());
    if (5 + userColumns.size() + 5 * sentences > MAX_COLUMNS) {
      throw new InputException("a sheet holds " + MAX_COLUMNS + " columns; write .jsonl instead");
    }
  }

  List<String> header() {
    List<String> added =
        new ArrayList<>(hasVerdicts ? List.of("verdict", "confidence") : List.of());
    // Even with no evidence at all there is a place for it, so that `verify` can read the sheet.
    for (int n = 1; n <= Math.max(1, sentences); n++) {
      added.addAll(List.of(textColumn(n), pageColumn(n), linkColumn(n)));
    }
    if (hasVerdicts) {
      added.add(Answers.COLUMN);
    } else {
      IntStream.rangeClosed(1, sentences).forEach(n -> added.add(lineColumn(n)));
      added.addAll(List.of("snapshot", "wiki_language"));
    }
    if (hasAliases) {
      IntStream.rangeClosed(1, sentences).forEach(n -> added.add(aliasColumn(n)));
    }
    List<String> header = new ArrayList<>(List.of("id", "claim"));
    for (String column : userColumns) {
      String name = column;
      while (added.contains(name) || (!name.equals(column) && userColumns.contains(name))) {
        name = ClaimJson.CLASH_PREFIX + name;
      }
      header.add(name);
    }
    header.addAll(added);
    return header;
  }

  List<JsonNode> cells(Claim claim) {
    var cells = JsonNodeFactory.instance.arrayNode().add(claim.id()).add(claim.text());
    ObjectNode columns = claim.columns();
    userColumns.forEach(column -> cells.add(columns.get(column)));
    Verdict verdict = claim.verdict();
    if (verdict != null) {
      cells.add(verdict.label().text()).add(verdict.confidence());
    } else if (hasVerdicts) {
      cells.addNull().addNull();
    }
    for (int i = 0; i < Math.max(1, sentences); i++) {
      if (i < claim.evidence().size()) {
        Evidence sentence = claim.evidence().get(i);
        cells.add(sentence.text()).add(sentence.page()).add(sentence.url());
      } else {
        cells.addNull().addNull().addNull();
      }
    }
    if (hasVerdicts) {
      cells.add(verdict == null ? null : verdict.answers());
    } else {
      for (int i = 0; i < sentences; i++) {
        cells.add(i < claim.evidence().size() ? claim.evidence().get(i).line() : null);
      }
      Claim.Origin origin = claim.origin();
      cells.add(origin == null ? null : origin.snapshot());
      cells.add(origin == null ? null : origin.language());
    }
    for (int i = 0; hasAliases && i < sentences; i++) {
      cells.add(i < claim.evidence().size() ? claim.evidence().get(i).alias() : null);
    }
    return cells.valueStream().toList();
  }
}
