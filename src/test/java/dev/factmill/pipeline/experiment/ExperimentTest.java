package dev.factmill.pipeline.experiment;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExperimentTest {
  private static final String TWO_STAGES =
      """
      title = "<b>Rates | rows</b>"
      seeds = 2
      cell {
        base = ${data}/model
        train { epochs = 1, batch-size = 2 }
        stages = [
          { name = first, files = ${data}/rows.jsonl, dev = ${data}/rows.jsonl }
          { name = second, files = ${data}/rows.jsonl, dev = ${data}/rows.jsonl }
        ]
      }
      tables = [{
        name = rows
        axes = [{ name = Rows, set = stage.second.train.ablation, values = [none, no-evidence] }]
        tests = [{ label = Dev, file = ${data}/rows.jsonl, max-rows = 2 }]
        published.none = [12.5]
      }]""";

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void files() throws IOException {
    out = folder.resolve("out");
    Cli.nliModel(folder);
    Cli.jsonLines(
        folder.resolve("rows.jsonl"),
        "{'claim': 'Otters swim.', 'evidence': 'Otters swim. They eat fish.', 'label': 'SUPPORTS'}",
        "{'claim': 'Herons dive deep.', 'evidence': 'Herons wade in lakes.', 'label': 'REFUTES'}",
        "{'claim': 'Moles sing.', 'evidence': 'Owls hunt at night.', 'label': 'NEI'}");
  }

  @Test
  void sharesStagesResumesAndCleansUp() throws IOException {
    assertThat(ok(command(TWO_STAGES, "--only", "NONE", "--seeds", 1)))
        .containsPattern("\\| none \\| [\\d.]+ \\(12.5\\) \\| 1 \\|")
        .contains("| no-evidence | – | 0 |", "# \\<b>Rates \\| rows\\</b> (full)");
    // The other cell still needs the first stage, and nothing needs the second.
    assertThat(models()).hasSize(1);
    Path weights = models().get(0).resolve("model.safetensors");
    FileTime trained = Files.getLastModifiedTime(weights);

    ok(command(TWO_STAGES, "--seeds", 1, "--set", "experiment.keep-models=true"));
    assertThat(Files.getLastModifiedTime(weights)).isEqualTo(trained);
    assertThat(models()).hasSize(2);
    assertThat(ok(command(TWO_STAGES, "--list", "--set", "train.workers=1")).lines())
        .containsExactly(
            "done  rows: none, seed 0",
            "done  rows: no-evidence, seed 0",
            "due   rows: none, seed 1",
            "due   rows: no-evidence, seed 1");

    assertThat(ok(command(TWO_STAGES, "--only", "none"))).containsPattern("none \\| [\\d.]+ ± ");
    List<String> csv = Files.readAllLines(out.resolve("results.csv"));
    assertThat(csv.get(1))
        .matches("rows,none,Dev,accuracy,2,2,[\\d.]+,[\\d.]+,[\\d.]+ [\\d.]+,12.5");
    String schema = Files.readString(Path.of("data-schema/experiment.md"));
    assertThat(csv.get(0).substring(1).split(","))
        .allSatisfy(column -> assertThat(schema).contains("| `" + column + "` |"));
    assertThat(out.resolve("results.html"))
        .content()
        .contains("&lt;b&gt;Rates", "<h2>rows</h2>", "<circle", "Published: 12.5")
        .doesNotContain("<b>", "http:", "https:");

    assertThat(ok(command(TWO_STAGES, "--list", "--set", "train.dropout=0")))
        .doesNotContain("done");
    Files.writeString(folder.resolve("rows.jsonl"), "\n", StandardOpenOption.APPEND);
    assertThat(ok(command(TWO_STAGES, "--list"))).doesNotContain("done");
  }

  @Test
  void scoresTheBaselineAndRetrievalWithoutTraining() throws IOException {
    Cli.jsonLines(
        folder.resolve("pages.jsonl"),
        "{'id': 'Otter', 'text': 'Otters swim. They eat fish.'}",
        "{'id': 'Heron', 'text': 'Herons wade in lakes.'}");
    String file =
        """
        title = Untrained
        tests = [{ label = All, file = ${data}/rows.jsonl }]
        cell.language = en
        tables = [{
          name = baseline
          cell { baseline = tf-idf, stages = [{ name = fit, files = ${data}/rows.jsonl }] }
          axes = [{ name = Rows, set = train.ablation, values = [none, shuffled-words, no-evidence] }]
        }, {
          name = search
          cell { dump = ${data}/pages.jsonl, retrieve.l = 1 }
          metrics = [evidence-precision, evidence-recall, evidence-f1]
          axes = [{ name = Method, set = retrieve.method, values = [thesis-whole-claim] }]
        }]""";
    assertThat(ok(command(file)))
        .contains(
            "| none | 100.0 | 1 |",
            "| shuffled-words | 100.0 | 1 |",
            "| no-evidence | 33.3 | 1 |",
            "| thesis-whole-claim | 100.0 | 75.0 | 85.7 | 1 |");
  }

  @Test
  void aCellThatFailsStopsNoOther() throws IOException {
    Cli.jsonLines(folder.resolve("bad.jsonl"), "{'claim': 'No label.'}");
    String file =
        """
        title = Failing
        cell { baseline = tf-idf, stages = [{ name = fit, files = ${data}/rows.jsonl }] }
        tables = [{
          name = files
          tests = [{ label = All, file = ${data}/rows.jsonl }]
          axes = [{ name = File, values = [
            { label = bad, stage.fit.files = ${data}/bad.jsonl }, { label = good }
          ] }]
        }]""";
    assertThat(refused(command(file))).contains("files: bad, seed 0: ", "line 1", "1 of 2 runs");
    assertThat(out.resolve("results.md")).content().contains("| bad | – |", "| good | 100.0 |");
  }

  @Test
  void refusesAFaultyFileBeforeAnyWork() throws IOException {
    assertThat(refusedWith("epochs", "epocs")).contains("did you mean 'train.epochs'");
    assertThat(refusedWith("no-evidence]", "nothing]")).contains("train.ablation must be one of");
    assertThat(refusedWith("no-evidence]", "none]")).contains("no two alike");
    assertThat(refusedWith("stage.second", "stage.third")).contains("[first, second]");
    assertThat(refusedWith("published.none", "published.non")).contains("no cell is called [non]");
    assertThat(refusedWith("[12.5]", "[1, 2]")).contains("list 1 figures");
    assertThat(refusedWith("files = ${data}/rows.jsonl", "files = [\"@bootstrap\"]"))
        .contains("run bootstrap");
    assertThat(refusedWith("axes", "axis")).contains("grid.conf: 13", "the keys here are");
    assertThat(refusedWith("max-rows = 2", "metrics = [evidence-f1]"))
        .contains("has no evidence-f1");
    assertThat(refusedWith("file = ${data}/rows", "file = ${data}/gone")).contains("no such file");
    Cli.jsonLines(folder.resolve("bad.jsonl"), "{'claim': 'No label.'}");
    assertThat(refusedWith("file = ${data}/rows", "file = ${data}/bad")).contains("line 1");
    assertThat(refusedWith("max-rows", "profiles.quik.max-rows")).contains("'quik'", "[full]");
    assertThat(refused(command(TWO_STAGES, "--profile", "quick"))).contains("one of full");
    assertThat(refused(command(TWO_STAGES, "--only", "other"))).contains("--list");
    assertThat(refused(command(TWO_STAGES, "--seeds", 0))).contains("from 1 to 100");
    assertThat(refused("experiment", "thesis")).contains("--set data=FOLDER");
    assertThat(out.resolve("work/models")).doesNotExist();

    Files.writeString(Files.createDirectories(out).resolve("results.csv"), "mine");
    assertThat(refused(command(TWO_STAGES))).contains("--overwrite");
  }

  private String refusedWith(String text, String replacement) throws IOException {
    return refused(command(TWO_STAGES.replace(text, replacement)));
  }

  private Object[] command(String file, Object... more) throws IOException {
    Path conf = Files.writeString(folder.resolve("grid.conf"), file);
    return Stream.concat(
            Stream.of("experiment", conf, "--out", out, "--set", "data=" + folder), Stream.of(more))
        .toArray();
  }

  private List<Path> models() throws IOException {
    try (Stream<Path> models = Files.list(out.resolve("work/models"))) {
      return models.toList();
    }
  }
}
