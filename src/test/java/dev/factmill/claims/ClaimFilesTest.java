package dev.factmill.claims;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.base.Sparks;
import dev.factmill.cli.Cli;
import dev.factmill.store.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Claims as people save them. */
class ClaimFilesTest {
  private static final List<String> CLAIMS = List.of("Århus, a city", "Tides rise");
  private static final String JSON = "{\"claim\": \"Århus, a city\"}\n{\"claim\": \"Tides rise\"}";

  @TempDir Path folder;
  private Settings settings = Settings.defaults();

  static Stream<Arguments> sameClaims() throws IOException {
    return Stream.of(
        file("a.jsonl", JSON),
        file("a.JSON", "\ufeff" + JSON.replace("\n", "\r\n\r\n").replace("claim", "Claim")),
        file("no-extension", JSON),
        file("array.json", "\ufeff [\n" + JSON.replace("\n", ",\n") + "\n]\n"),
        file("texts.txt", "[\"Århus, a city\", \"Tides rise\"]"),
        arguments("a.jsonl.gz", gzip(JSON)),
        file("a.txt", "Århus, a city\n \nTides rise\n"),
        file("a.csv", "n,claim\n1,\"Århus, a city\"\n2,Tides rise"),
        file("one-column.csv", "claim\nÅrhus, a city\nTides rise\n"),
        file(
            "excel.csv",
            "\ufeffsep=;\r\nClaims;\r\n;\r\nN; CLAIM \r\n1;Århus, a city\r\n;\r\n2;Tides rise\r\n"),
        file("trailing.csv", "n;claim\n1;Århus, a city;\n2;Tides rise;\n"),
        file("joined.csv", "n|claim\n1|Århus, a city\nn|claim\n2|Tides rise\n"),
        file("pandas.tsv", "\tclaim\tlabel\n0\tÅrhus, a city\tRefuted\n1\tTides rise\tSupported\n"),
        arguments(
            "unicode.tsv", "\ufeffclaim\tn\nÅrhus, a city\t1\nTides rise\t2".getBytes(UTF_16LE)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void sameClaims(String name, byte[] content) throws IOException {
    List<Claim> claims = read(name, content);
    assertThat(claims).extracting(Claim::text).isEqualTo(CLAIMS);
    assertThat(claims).extracting(claim -> claim.id().asInt()).containsExactly(0, 1);
  }

  static Stream<Arguments> refusals() throws IOException {
    return Stream.of(
        refusal("a.jsonl", "", "no claims"),
        refusal("a.json", "[]", "no claims"),
        refusal("a.json", "[{\"claim\": \"x\"},\n7]", "line 2: the claim is not text"),
        refusal("a.json", "[{\"claim\": \"x\"},\n{\"claim\": ", "line 2: not valid JSON"),
        refusal("a.json", "[\"x\"]\n[\"y\"]", "line 2: more follows"),
        refusal("a.csv", "claim\nx\0y", "line 2: a NUL"),
        refusal("a.csv", "id,claim\n1,\"" + "x".repeat(17 << 20), "line 2: a row is longer"),
        refusal("a.jsonl", "{\"claim\": \"x\"}{\"claim\": \"y\"}", "line 1: not valid JSON"),
        refusal("a.jsonl", "\n{\"title\": \"x\"}", "line 2: no 'claim' field"),
        refusal("a.jsonl", "{\"claim\": [1]}", "not text"),
        refusal("a.txt", "x".repeat(100_001), "longer than 100000"),
        refusal("a.txt", "x".repeat(17 << 20), "a row is longer"),
        refusal("a.txt", "id,claim\n1,x", "name the file .csv"),
        refusal("a.csv", "a,b\n1,2", "--claim-column"),
        refusal("a.csv", "claim,claim\n1,2", "two columns"),
        refusal("a.csv", "id,claim\n1,Århus, a city", "line 2: more cells"),
        refusal("a.csv", "id,claim\n1,x\n2,\"open\n3,y", "line 3: a quotation mark"),
        refusal("a.csv", "id,claim,note\n1,Paris, France is big,\n2,x,", "line 2: more cells"),
        refusal("a.csv", "Påstand,kind\nx,quote\ny,statement\nz,quote", "line 1: no header"),
        refusal("a.jsonl", "{\"claim\": \"x\"}\n{\"text\": \"y\"}", "line 2: no 'claim' field"),
        refusal(
            "a.csv",
            "claim,n\nx,1\n,1",
            "line 3: the claim is empty (bad rows: 1 of 2, on line 3; mend or delete"),
        refusal(
            "a.csv",
            "claim,n\nx,1" + "\n,1".repeat(11),
            "lines 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and more;"),
        refusal("a.csv", "claim,n\n,1", "(no row is good)"),
        arguments("a.csv", "claim,År\nx,1".getBytes(ISO_8859_1), "line 1: not UTF-8"),
        refusal("a.xlsm", "macros", "save this spreadsheet as .xlsx"),
        refusal("a.xlsx", "not a workbook", "cannot be read"),
        refusal("a.parquet", "not Parquet at all", "not a Parquet file"),
        arguments("a.csv", "claim\nx\nÅrhus".getBytes(ISO_8859_1), "line 3: not UTF-8"),
        arguments("a.jsonl.gz", Arrays.copyOf(gzip(JSON), 30), "cannot be read"));
  }

  @ParameterizedTest(name = "{0}: {2}")
  @MethodSource
  void refusals(String name, byte[] content, String cause) {
    assertThatThrownBy(() -> read(name, content))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(name, cause);
  }

  @Test
  void otherEncodingsAndColumnNamesAreSettings() throws IOException {
    settings = settings.with("claims.encoding", "latin1").with("claims.column", "Påstand");
    List<Claim> claims = read("a.csv", "ID;påstand;claim\n007;Århus;x".getBytes(ISO_8859_1));
    assertThat(ClaimJson.write(claims.get(0)))
        .hasToString("{\"id\":\"007\",\"claim\":\"Århus\",\"input_claim\":\"x\"}");
  }

  @Test
  void quotationMarksThatQuoteNoCellAreText() throws IOException {
    List<String> claims = List.of("\"Heroes is a song", "Rome is old", "He is 6 ft 2\" tall");
    assertThat(read("a.csv", ("claim\n" + String.join("\n", claims)).getBytes(UTF_8)))
        .extracting(Claim::text)
        .isEqualTo(claims);
    assertThat(read("a.tsv", "id\tclaim\n1\t\"Jaws\" is a film".getBytes(UTF_8)).get(0).text())
        .isEqualTo("\"Jaws\" is a film");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void brokenQuotingCostsOnlyItsOwnLine(String end) throws IOException {
    List<String> lines = new ArrayList<>(List.of("claim,n"));
    IntStream.range(0, 3000).forEach(n -> lines.add("Tides rise," + n));
    lines.set(5, "\"Two" + end + "lines\",4");
    lines.set(9, "\"Jaws\" is a film,8");
    lines.set(100, "\"Not closed,99");
    lines.set(2500, "\"Closed, rightly\",2499");
    lines.set(3000, "\"Cut short");
    try (StagedClaims staged = stage(write("a.csv", String.join(end, lines)))) {
      assertThat(Cli.rows(Storage.local(staged.rejectedRows())))
          .extracting(row -> row.get("line") + " " + row.at("/row/raw").asText())
          .containsExactly("11 \"Jaws\" is a film,8", "102 \"Not closed,99", "3002 \"Cut short");
      List<Claim> claims = claimsOf(staged);
      assertThat(claims)
          .hasSize(2997)
          .allMatch(c -> c.id().asInt() == c.columns().get("n").asInt());
      assertThat(claims).extracting(Claim::text).contains("Two" + end + "lines", "Closed, rightly");
    }
  }

  @Test
  void aQuotationThatOutrunsTheLongestRowIsOneBadRow() throws IOException {
    String rest = ("1," + "x".repeat(90_000) + "\n").repeat(200);
    try (StagedClaims staged =
        stage(write("a.csv", "n,claim\n" + "1,x\n".repeat(60) + "1,\"open\n" + rest))) {
      assertThat(List.of(staged.claims(), staged.rejected())).containsExactly(260L, 1L);
    }
  }

  @Test
  void repeatedIdsAndLongClaimsAreKeptAndNoted() throws IOException {
    String rows = "id,claim\n7,a\n7,b\n,c\n2,d\nx," + "e".repeat(1001);
    try (StagedClaims staged = stage(write("a.csv", rows))) {
      assertThat(staged.claims()).isEqualTo(5);
      assertThat(staged.notes())
          .satisfiesExactly(
              note -> assertThat(note).contains("id: 2;"),
              note -> assertThat(note).contains("characters: 1, the first on line 6"));
    }
  }

  @Test
  void aClaimIsNotTheTitleOfItsOwnEvidence() throws IOException {
    settings = settings.with("claims.column", "title");
    Claim claim = read(write("a.csv", "title,evidence\nTides rise,The sea is flat")).get(0);
    assertThat(claim.evidence()).containsExactly(given(null, null, "The sea is flat"));
  }

  @Test
  void columnsOfOneNameAreAllKept() throws IOException {
    assertThat(read(write("a.csv", "claim,a,a_4,a\nx,1,2,3")).get(0).columns())
        .hasToString("{\"a\":\"1\",\"a_4\":\"2\",\"a_4_4\":\"3\"}");
  }

  @Test
  void anotherSystemsPredictionsAreKept() throws IOException {
    byte[] sheet = "claim,predicted_label,model\nx,SUPPORTS,theirs".getBytes(UTF_8);
    assertThat(read("a.csv", sheet).get(0).columns())
        .hasToString("{\"input_predicted_label\":\"SUPPORTS\",\"input_model\":\"theirs\"}");
  }

  @Test
  void aWorkbookIsReadFromTheSheetWithTheClaims() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(bytes, "test", null)) {
      workbook.newWorksheet("Notes").value(0, 0, "About this file");
      Worksheet sheet = workbook.newWorksheet("Data");
      sheet.value(0, 0, "To check");
      sheet.value(2, 0, "Id");
      sheet.value(2, 1, "Claim");
      sheet.value(2, 2, "Seen");
      sheet.value(4, 0, 1200);
      sheet.value(4, 4, new BigDecimal("1.1000000000000001"));
      sheet.value(4, 1, "Tides rise");
      sheet.value(4, 2, LocalDate.of(2020, 2, 13));
      sheet.style(4, 2).format("dd/mm/yyyy").set();
    }
    assertThat(read("a.xlsx", bytes.toByteArray()).stream().map(ClaimJson::write))
        .singleElement()
        .hasToString(
            "{\"id\":1200,\"claim\":\"Tides rise\",\"Seen\":\"2020-02-13\",\"column_5\":1.1}");
  }

  @Test
  void parquetKeepsNestedAndPartitionColumns() throws IOException {
    Path table = folder.resolve("table");
    Sparks.session()
        .sql(
            "select 'x' claim, array(array(1, null)) a, named_struct('b', true) s, date'2020-02-13' d, map('k', 1) m, 'da' p")
        .write()
        .partitionBy("p")
        .parquet(table.toString());
    assertThat(read(table).get(0).columns())
        .hasToString(
            "{\"a\":[[1,null]],\"s\":{\"b\":true},\"d\":\"2020-02-13\",\"m\":{\"k\":1},\"p\":\"da\"}");
  }

  @Test
  void evidenceIsFoundInEachLayout() throws IOException {
    String rows =
        """
        {"claim": "c", "entity": ["A", "B"], "evidence": ["one", "two"]}
        {"claim": "c", "entity": ["A"], "evidence": [""]}
        {"claim": "c", "page": "A", "line": 3, "evidence": "one"}
        {"sentence2": "c", "sentence1": "one"}
        {"claim": "c", "evidences": [{"article": "A", "evidence": "one"}]}
        {"text": "c", "wikipedia_page": "A", "gold_evidence": [{"text": "one"}]}
        {"claim": "c", "evidence": [[[1, 2, "A", 0]]]}
        """;
    List<Claim> claims = new ArrayList<>();
    for (String row : rows.lines().toList()) {
      claims.addAll(read("a.jsonl", row.getBytes(UTF_8)));
    }
    assertThat(claims)
        .extracting(Claim::sentences)
        .containsExactly(
            List.of(given("A", null, "one"), given("B", null, "two")),
            List.of(),
            List.of(given("A", 3, "one")),
            List.of(given(null, null, "one")),
            List.of(given("A", null, "one")),
            List.of(given("A", null, "one")),
            null);
  }

  private List<Claim> read(String name, byte[] content) throws IOException {
    return read(Files.write(folder.resolve(name), content));
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  private List<Claim> read(Path file) throws IOException {
    try (StagedClaims staged = stage(file)) {
      return claimsOf(staged);
    }
  }

  private StagedClaims stage(Path file) throws IOException {
    Storage storage = new Storage();
    return StagedClaims.stage(
        ClaimsFile.at(storage, file.toString(), settings),
        storage.resolve(folder.toString()),
        StagedClaims.Requirement.NONE,
        false);
  }

  private static List<Claim> claimsOf(StagedClaims staged) throws IOException {
    List<Claim> claims = new ArrayList<>();
    for (StagedClaims.Chunk chunk : staged.chunks()) {
      claims.addAll(ChunkFiles.read(staged.file().storage(), chunk.path()));
    }
    return claims;
  }

  private static Evidence given(String page, Integer line, String text) {
    return new Evidence(page, line, text, null, null, null);
  }

  private static Arguments file(String name, String content) {
    return arguments(name, content.getBytes(UTF_8));
  }

  private static Arguments refusal(String name, String content, String cause) {
    return arguments(name, content.getBytes(UTF_8), cause);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
