package dev.factmill.train;

import static dev.factmill.cli.Cli.ok;
import static dev.factmill.cli.Cli.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.Json;
import dev.factmill.base.Sparks;
import dev.factmill.cli.Cli;
import dev.factmill.model.TinyTraining;
import dev.factmill.store.RemoteDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class TrainTest {
  @TempDir Path folder;
  private Path base;
  private Path rows;
  private Path dev;
  private Path out;

  @BeforeEach
  void writeInputs() throws IOException {
    base = Cli.nliModel(folder);
    rows = Toy.write(folder.resolve("train.jsonl"), 101, 1);
    dev = Toy.write(folder.resolve("dev.jsonl"), 40, 2);
    out = folder.resolve("out");
    System.setProperty(RemoteDisk.PROPERTY, RemoteDisk.class.getName());
  }

  @AfterEach
  void forgetRemoteDisk() {
    System.clearProperty(RemoteDisk.PROPERTY);
  }

  private Object[] train(Object model, Object... more) {
    Stream<Object> common =
        Stream.of(
            "train",
            "--train",
            rows,
            "--dev",
            dev,
            "--base",
            base,
            "--out",
            model,
            "precision=fp32",
            "train.batch-size=7",
            "train.learning-rate=0.01");
    return Toy.command(Stream.concat(common, Stream.of(more)).toArray());
  }

  private JsonNode config(Path model) throws IOException {
    return Json.MAPPER.readTree(model.resolve("config.json").toFile());
  }

  @Test
  void manyRowsCalibrateTheModelAndVerifyAppliesThat() throws IOException {
    Toy.write(rows, 6000, 1);
    assertThat(ok(train(out, "train.max-steps=60"))).contains("Calibrated on");
    JsonNode fit = Toy.run(out).get("calibrated");
    assertThat(config(out).at("/factmill/calibration")).isEqualTo(fit.get("calibration"));
    // Dev is drawn like the held-out rows, and was evaluated before calibration.
    assertThat(verifiedDevLoss()).isLessThan(Toy.run(out).at("/best/loss").asDouble() - 1e-3);
  }

  @Test
  void aBlendLiesBetweenTheBaseAndTheLastStep() throws IOException {
    Path blended = folder.resolve("blended");
    ok(train(out, "train.best=last"));
    ok(train(blended, "train.best=last", "train.blend=0.25"));

    float[] start = TinyTraining.weights(base);
    float[] end = TinyTraining.weights(out);
    float[] expected = new float[start.length];
    for (int i = 0; i < start.length; i++) {
      expected[i] = 0.25f * start[i] + 0.75f * end[i];
    }
    assertThat(TinyTraining.weights(blended))
        .isNotEqualTo(end)
        .containsExactly(expected, within(1e-5f));
  }

  @Test
  void aModelWithANewHeadIsNotBlended() {
    Path blended = folder.resolve("blended");
    ok(train(out, "train.max-steps=3", "train.head=new"));
    ok(train(blended, "train.max-steps=3", "train.head=new", "train.blend=0.5"));

    assertThat(TinyTraining.weights(blended)).isEqualTo(TinyTraining.weights(out));
  }

  private double verifiedDevLoss() throws IOException {
    Path verdicts = folder.resolve("verdicts.jsonl");
    ok("verify", "--claims", dev, "--model", out, "--precision", "fp32", "--out", verdicts);
    return Cli.rows(verdicts).stream()
        .mapToDouble(
            row -> -Math.log(row.get("probabilities").get(row.get("label").asText()).asDouble()))
        .average()
        .orElseThrow();
  }

  @Test
  void learnsAndThenVerifiesAsItWasEvaluated() throws Exception {
    assertThat(ok(train(out, "train.epochs=8", "train.best=loss", "train.max-tokens=20")))
        .contains("Trained 120 steps", "its head", "101 trained on", "40 for dev");
    JsonNode best = Toy.run(out).get("best");
    assertThat(best.get("accuracy").asDouble()).isGreaterThan(0.9);
    assertThat(config(out).get("id2label"))
        .map(JsonNode::asText)
        .containsExactly("REFUTES", "SUPPORTS", "NOT ENOUGH INFO");
    assertThat(config(out).get("factmill"))
        .hasToString(
            "{\"format\":1,\"titles\":true,\"evidence_first\":true,\"sentences\":5,\"max_tokens\":20}");

    assertThat(verifiedDevLoss()).isCloseTo(best.get("loss").asDouble(), within(1e-4));

    List<String> table = Files.readAllLines(out.resolve("curves.csv"));
    assertThat(table).hasSize(121).filteredOn(line -> !line.endsWith(",,,")).hasSize(1 + 8);
    var plot =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(out.resolve("curves.svg").toFile());
    assertThat(plot.getElementsByTagName("polyline").getLength()).isEqualTo(4);
    assertThat(out.resolve(".factmill")).isEmptyDirectory();
  }

  @Test
  void twoWorkersAndSmallerPassesGiveOneWorkersWeights() throws IOException {
    Path two = folder.resolve("two");
    Path reseeded = folder.resolve("reseeded");
    ok(train(out, "train.epochs=1", "train.oversample=true"));
    ok(
        train(
            two,
            "train.epochs=1",
            "train.oversample=true",
            "--workers",
            2,
            "train.batch-tokens=16"));
    ok(train(reseeded, "train.epochs=1", "train.oversample=true", "train.seed=1"));
    assertThat(Toy.distance(out, two)).isLessThan(1e-4);
    assertThat(Toy.distance(out, reseeded)).isGreaterThan(1e-2);
  }

  @Test
  void resumesToTheResultOfAnUndisturbedRun() throws Exception {
    ok(train(out, "train.epochs=10", "train.best=last"));
    Path stopped = folder.resolve("stopped");
    Object[] command =
        train(
            "remote://" + stopped,
            "train.epochs=10",
            "train.best=last",
            "train.checkpoint-every=0",
            "train.retries=0");
    CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> ok(command));
    Toy.awaitCheckpoint(stopped, first);
    Sparks.context().cancelAllJobs();
    assertThatThrownBy(first::join).hasMessageContaining("the same command resumes it");
    assertThat(stopped.resolve("config.json")).doesNotExist();

    ok(train("remote://" + stopped, "train.epochs=10", "train.best=last"));
    assertThat(Toy.distance(out, stopped)).isZero();
    assertThat(stopped.resolve("curves.csv")).hasSameTextualContentAs(out.resolve("curves.csv"));
  }

  @Test
  void stopsEarlyAndKeepsTheBestModel() throws IOException {
    Object[] command =
        train(
            out,
            "train.evaluate-every=2",
            "train.patience=2",
            "train.head=new",
            "train.order=claim-first");
    command =
        Stream.concat(Stream.of(command), Stream.of("--set", "train.learning-rate=0")).toArray();
    assertThat(ok(command))
        .contains("Trained 6 steps (stopped early)", "a new head", "Kept step 2:");
    assertThat(config(out).at("/id2label/0").asText()).isEqualTo("SUPPORTS");
    assertThat(config(out).at("/factmill/evidence_first").asBoolean(true)).isFalse();
  }

  @Test
  void skipsAFinishedRunUnlessItIsDamagedOrItsRowsHaveChanged() throws IOException {
    ok(train(out, "train.max-steps=2"));
    assertThat(ok(train(out, "train.max-steps=2", "--workers", 2))).startsWith("Already trained");
    Files.delete(out.resolve("model.safetensors"));
    assertThat(ok(train(out, "train.max-steps=2"))).startsWith("Trained 2 steps");
    Files.writeString(rows, Files.readString(rows) + "{\"claim\": \"No label.\"}\n");
    assertThat(ok(train(out, "train.max-steps=2"))).startsWith("Trained").contains("1 rejected");
    assertThat(out.resolve("rejected-train-1.jsonl")).content().contains("\"line\":102");
  }

  @Test
  void aRecipeRedoesOnlyTheStagesThatChanged() throws IOException {
    Cli.jsonLines(
        folder.resolve("pages.jsonl"),
        "{'id': 'Paul', 'text': 'Paul was built in the tall lighthouse.'}");
    String text =
        """
        base = ${data}/model
        dump = ${data}/pages.jsonl
        language = en
        train { max-steps = 3, evidence = gold, learning-rate = 0.01 }
        stages = [
          { name = first, files = ${data}/train.jsonl, train.dev-share = 0.3, train.held-out-share = 0.2 }
          { name = second, files = [${data}/train.jsonl, ${data}/dev.jsonl], dev = ${data}/dev.jsonl
            train { max-steps = 2, learning-rate = 0 } }
        ]
        """;
    Path recipe = Files.writeString(folder.resolve("recipe.conf"), text);
    Object[] command =
        Toy.command("train", "--recipe", recipe, "--out", "remote://" + out, "data=" + folder);
    assertThat(ok(command))
        .contains(
            "first: Trained 3 steps", "second: Trained 2 steps from stage first", "141 trained on");
    assertThat(Toy.distance(out, out.resolve("stages/first"))).isZero();
    assertThat(out.resolve("wikis").toFile().list()).hasSize(1);
    assertThat(Toy.run(out.resolve("stages/first")).at("/rows/fates/HELD_OUT").asInt())
        .isPositive();

    Files.writeString(recipe, text.replace("learning-rate = 0 }", "}"));
    assertThat(ok(command)).contains("first: Already trained", "second: Trained");
    assertThat(Toy.distance(out, out.resolve("stages/first"))).isPositive();
    assertThat(Toy.distance(out, out.resolve("stages/second"))).isZero();

    Files.writeString(recipe, text.replace("max-steps = 2", "max-step = 2"));
    assertThat(refused(command)).contains("recipe.conf: 8", "did you mean 'train.max-steps'");
    Files.writeString(recipe, text.replace("second", "First"));
    assertThat(refused(command)).contains("unlike the other stages");
    Files.writeString(
        recipe, text.replace("dev = ${data}/dev", "dev = ${data}/absent").replace("= 3", "= 4"));
    assertThat(refused(command)).contains("absent.jsonl: no such file");
  }

  @Test
  void refusesWhatCannotWork() throws IOException {
    assertThat(refused(train(out, "--workers", 4000))).contains("needs 4000 task slots");
    assertThat(refused(train(out, "train.evidence=gold-first"))).contains("needs a wiki");
    assertThat(refused(train(out, "--verifier", "gear"))).contains("must be concat");
    assertThat(refused(train(base))).contains("would overwrite the input");
    Path taken = Files.createDirectory(folder.resolve("taken"));
    Files.writeString(taken.resolve("notes.txt"), "mine");
    assertThat(refused(train(taken))).contains("is in the way");
    assertThat(refused("train", "--train", rows, "--out", out)).contains("--base");
    assertThat(refused("train", "--recipe", "thesis", "--out", out)).contains("--set data=FOLDER");
    assertThat(refused("train", "--recipe", "none", "--out", out)).contains("no shipped recipe");

    Files.writeString(base.resolve("tokenizer.json"), "{}");
    assertThat(refused(train(out))).contains("cannot be read as a tokeniser");
    Cli.jsonLines(rows, "{'claim': 'A.', 'evidence': 'B.', 'label': 'maybe'}");
    assertThat(refused(train(out))).contains("train.jsonl, line 1", "maybe");
  }
}
