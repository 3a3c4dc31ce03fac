package dev.factmill.train;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static dev.factmill.train.Toy.command;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import dev.factmill.cli.Cli;
import dev.factmill.train.Examination.Trial;
import dev.factmill.verify.FirstAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistilTest {
  @TempDir static Path folder;
  private static Path teacher;
  private static Path fast;
  private static Path claims;

  @BeforeAll
  static void distil() throws IOException {
    Path rows = Toy.write(folder.resolve("rows.jsonl"), 400, 1);
    teacher = folder.resolve("teacher");
    fast = folder.resolve("fast");
    claims = Toy.write(folder.resolve("claims.jsonl"), 60, 2);
    ok(
        command(
            "train",
            "--train",
            rows,
            "--dev",
            claims,
            "--base",
            Cli.nliModel(folder),
            "--out",
            teacher,
            "precision=fp32",
            "train.learning-rate=0.01",
            "train.epochs=5",
            "train.dropout=0"));
    Path unlabelled =
        Files.writeString(
            folder.resolve("unlabelled.jsonl"),
            Files.readString(rows).replace("\"label\"", "\"note\""));
    ok(
        command(
            "distil",
            "--claims",
            unlabelled,
            "--model",
            teacher,
            "--out",
            fast,
            "precision=fp32",
            "distil.max-loss=0.05",
            "train.learning-rate=0.01",
            "train.epochs=10",
            "train.dropout=0"));
  }

  @Test
  void theStudentLearnsTheTeachersVerdictsFromUnlabelledClaims() throws IOException {
    List<JsonNode> verdicts = verify(fast);
    assertThat(field(verdicts, "predicted_label")).isEqualTo(field(verdicts, "label"));
    assertThat(Collections.frequency(field(verdicts, "model"), fast + "/student"))
        .isGreaterThan(50);
    assertThat(json(fast.resolve("student/config.json")).get("num_hidden_layers").asInt())
        .isEqualTo(1);
  }

  @Test
  void theTeacherTakesTheClaimsBelowTheMargin() throws IOException {
    List<String> teachers = field(verify(teacher), "probabilities");
    List<String> students = field(verify(fast.resolve("student")), "probabilities");
    assertThat(students).isNotEqualTo(teachers);
    assertThat(field(verify(edited("margin", "0")), "probabilities")).isEqualTo(students);
    assertThat(field(verify(edited("margin", "64")), "probabilities")).isEqualTo(teachers);
    assertThat(field(verify(fast, "verify.student=false"), "probabilities")).isEqualTo(teachers);
  }

  @Test
  void devClaimsAreNotTaughtAndTheirLabelsSetTheMargin() throws IOException {
    Path out = folder.resolve("judged");
    Path both =
        Files.writeString(
            folder.resolve("both.jsonl"),
            Files.readString(claims) + "{\"claim\": \"new\", \"evidence\": \"cafe\"}\n");
    FileUtils.copyDirectory(teacher.toFile(), out.toFile());
    ok(
        "distil",
        "--claims",
        both,
        "--dev",
        claims,
        "--model",
        teacher,
        "--out",
        out,
        "--overwrite");
    assertThat(out.resolve("training.json")).doesNotExist();
    assertThat(refused("train", "--train", claims, "--base", teacher, "--out", out))
        .contains("'train' did not write it");
    JsonNode record = json(out.resolve("student/distilled.json"));
    assertThat(record.get("pairs").asInt()).isEqualTo(1);
    assertThat(record.at("/held_out/claims").asInt()).isEqualTo(60);
    assertThat(record.at("/held_out/by_gold").asBoolean()).isTrue();
  }

  @Test
  void aStudentIsAskedJointlyOnlyIfItWasTaughtSo() throws IOException {
    Path rows = folder.resolve("rows.jsonl");
    Path wiki = folder.resolve("wiki");
    Path pages =
        Files.writeString(
            folder.resolve("pages.jsonl"),
            Files.readString(rows).replace("\"claim\"", "\"text\"").replace("\"id\"", "\"note\""));
    ok("refresh", "--dump", pages, "--wiki", wiki, "--language", "en");
    Path joint = folder.resolve("joint");
    Path single = folder.resolve("single");
    Object[] distil =
        command(
            "distil",
            "--model",
            Cli.nliModel(Files.createTempDirectory(folder, "nli")),
            "verify.nli-reading=joint");
    ok(ArrayUtils.addAll(distil, "--claims", rows, "--out", single));
    ok(ArrayUtils.addAll(distil, "--claims", rows, "--wiki", wiki, "--out", joint));

    assertThat(json(single.resolve("student/distilled.json")).get("joint").asBoolean()).isFalse();
    assertThat(json(joint.resolve("student/distilled.json")).get("joint").asBoolean()).isTrue();
    assertThat(
            refused(
                ArrayUtils.addAll(
                    verifying(joint, folder.resolve("no.jsonl")),
                    command("verify.nli-reading=sentences"))))
        .contains("distilled with another");
  }

  @Test
  void aStudentOfAnotherTeacherOrFormatIsRefused() throws IOException {
    assertThat(refused(verifying(edited("teacher", "0"), folder.resolve("no.jsonl"))))
        .contains("has changed since its student was distilled");
    assertThat(refused(verifying(edited("format", "2"), folder.resolve("no.jsonl"))))
        .contains("format 2", "upgrade");
  }

  @Test
  void anotherCommandsModelIsNotOverwritten() {
    assertThat(
            refused(
                "distil", "--claims", claims, "--model", teacher, "--out", teacher, "--overwrite"))
        .contains("would overwrite the input");
    assertThat(refused("distil", "--claims", claims, "--model", fast, "--out", teacher))
        .contains("'distil' did not write it");
    assertThat(refused("distil", "--claims", claims, "--model", fast, "--out", fast))
        .contains("would overwrite the input");
    assertThat(refused("train", "--train", claims, "--base", teacher, "--out", fast))
        .contains("'train' did not write it");
  }

  /** The fixture is never rebuilt. */
  @Test
  void aFolderOfFormat1StillAnswers() throws IOException {
    Path stored = Path.of("src/test/resources/student-format-1");
    List<JsonNode> verdicts = verify(stored);
    assertThat(field(verdicts, "predicted_label")).isEqualTo(field(verdicts, "label"));
    assertThat(field(verdicts, "model")).contains(stored + "/student");
  }

  @Test
  void theMarginStopsWhereTheLossAndItsErrorPassTheLimit() {
    // Of 1,000 answers, those with leads from 1 to 100 are all wrong: 7 + √8 is within 10.
    List<Trial> trials =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(lead -> new Trial(lead / 100.0, lead <= 100 ? 1 : 0, lead <= 100))
            .toList();
    assertThat(Examination.margin(trials, 0.01)).isEqualTo(0.94);
    assertThat(Examination.margin(trials.subList(950, 1000), 0.01))
        .isEqualTo(FirstAnswer.BEYOND_ANY_LEAD);
  }

  private static Path edited(String key, String value) throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy");
    FileUtils.copyDirectory(fast.toFile(), copy.toFile());
    Path record = copy.resolve("student/distilled.json");
    Files.writeString(
        record, ((ObjectNode) json(record)).set(key, Json.MAPPER.readTree(value)).toString());
    return copy;
  }

  private static List<JsonNode> verify(Path model, Object... more) throws IOException {
    Path out = Files.createTempDirectory(folder, "out").resolve("verdicts.jsonl");
    ok(Stream.concat(Stream.of(verifying(model, out)), Stream.of(command(more))).toArray());
    return Cli.rows(out);
  }

  private static Object[] verifying(Path model, Path out) {
    return command("verify", "--claims", claims, "--model", model, "--out", out, "precision=fp32");
  }

  private static List<String> field(List<JsonNode> rows, String name) {
    return rows.stream()
        .map(row -> row.get(name))
        .map(v -> v.isTextual() ? v.asText() : v.toString())
        .toList();
  }

  private static JsonNode json(Path file) throws IOException {
    return Json.MAPPER.readTree(file.toFile());
  }
}
