package dev.factmill.pipeline.ml;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.base.InputException;
import dev.factmill.base.Sparks;
import dev.factmill.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MlStagesTest {
  private static final String[] RESULT =
      "claim predicted_label predicted_evidence probabilities sentences model_answers".split(" ");

  @TempDir static Path folder;
  static Path claims;
  static String wiki;
  static String model;
  static SparkSession spark;

  @BeforeAll
  static void makeWiki() throws IOException {
    claims = Cli.sample("claims.jsonl", folder);
    wiki = Cli.wiki(Cli.sample("dump.xml", folder)).toString();
    model = Cli.nliModel(folder).toString();
    // A caller's session has Spark's own defaults.
    spark = Sparks.session().newSession();
    spark.conf().set("spark.sql.caseSensitive", false);
  }

  @Test
  void aSavedPipelineGivesWhatLabelGives() throws IOException {
    Path labelled = folder.resolve("labelled");
    Cli.ok(
        "label",
        "--wiki",
        wiki,
        "--claims",
        claims,
        "--out",
        labelled,
        "--model",
        model,
        "--set",
        "retrieve.l=2",
        "--set",
        "retrieve.explain=true");
    Dataset<Row> input = spark.read().json(claims.toString());
    String saved = folder.resolve("saved").toString();
    var retriever = retriever().setSetting("retrieve.l", 2).setSetting("retrieve.explain", true);
    pipeline(retriever, verifier()).fit(input).save(saved);

    PipelineModel loaded = PipelineModel.load(saved);
    Dataset<Row> output = loaded.transform(input);

    assertThat(results(output))
        .hasSize(8)
        .isEqualTo(results(spark.read().parquet(labelled.toString())));
    assertThat(output.schema().sql()).isEqualTo(loaded.transformSchema(input.schema()).sql());
    assertThat(output.sparkSession()).isSameAs(spark);
  }

  @Test
  void aRemoteModelIsReadWithTheSessionsHadoopSettings() {
    SparkSession own = spark.newSession();
    own.conf().set("fs.viewfs.mounttable.models.link./tiny", Path.of(model).toUri().toString());
    Dataset<Row> input = retriever().transform(own.read().json(claims.toString()));

    assertThat(results(verifier().setModel("viewfs://models/tiny").transform(input)))
        .isEqualTo(results(verifier().transform(input)));
  }

  @Test
  void everyRowAndColumnIsKept() {
    Dataset<Row> input =
        spark
            .range(0, 150, 1, 2)
            .select(
                col("id"),
                expr("""
                    case id when 3 then null when 70 then ' ' when 149 then repeat('x', 100001)
                    else 'Marie Curie discovered radium.' end""")
                    .as("Text.en"),
                expr("map(id, date'2020-02-29')").as("seen"),
                lit("mine").as("Model"),
                lit(1).as("twice"),
                lit(2).as("twice"));

    Dataset<Row> output =
        verifier()
            .setClaimCol("text.en")
            .transform(retriever().setClaimCol("Text.en").transform(input));

    assertThat(output.columns())
        .startsWith("id", "Text.en", "seen", "input_Model", "twice", "twice");
    List<Row> before = input.collectAsList();
    List<Row> after = output.collectAsList();
    assertThat(after).hasSameSizeAs(before);
    for (int i = 0; i < before.size(); i++) {
      Row row = after.get(i);
      assertThat(row.toSeq().take(before.get(i).size())).isEqualTo(before.get(i).toSeq());
      String cause =
          switch (i) {
            case 3, 70 -> "the claim is empty";
            case 149 -> "the claim is longer than 100000 characters";
            default -> null;
          };
      assertThat(row.<String>getAs("rejected")).isEqualTo(cause);
      assertThat(row.getAs("predicted_label") == null).isEqualTo(cause != null);
    }
  }

  @Test
  void aFittedVerifierIsTheOneThatTrainMakesAndOutlivesItsFolder() throws IOException {
    Path pairs =
        Cli.jsonLines(
            folder.resolve("pairs.jsonl"),
            "{'claim': 'It is red.', 'evidence': 'It is red.', 'label': 'SUPPORTS'}",
            "{'claim': 'It is red.', 'evidence': 'It is blue.', 'label': 'REFUTES'}",
            "{'claim': 'It is old.', 'evidence': 'It is blue.', 'label': 'NOT ENOUGH INFO'}");
    Path trained = folder.resolve("trained");
    Path verified = folder.resolve("verified");
    Cli.ok(
        "train",
        "--train",
        pairs,
        "--dev",
        pairs,
        "--base",
        model,
        "--out",
        trained,
        "--set",
        "train.epochs=2");
    Cli.ok("verify", "--claims", pairs, "--out", verified, "--model", trained);
    Dataset<Row> rows = spark.read().json(pairs.toString()).withColumnRenamed("label", "gold");
    Path fitted = folder.resolve("fitted");
    var trainer =
        new VerifierTrainer()
            .setBase(model)
            .setLabelCol("gold")
            .setDevCol("dev")
            .setOut(fitted.toString())
            .setSetting("train.epochs", 2);
    pipeline(trainer).save(folder.resolve("unfitted").toString());

    Pipeline.load(folder.resolve("unfitted").toString())
        .fit(rows.withColumn("dev", lit(false)).union(rows.withColumn("dev", lit(true))))
        .save(folder.resolve("kept").toString());

    assertThat(fitted.resolve("model.safetensors"))
        .hasSameBinaryContentAs(trained.resolve("model.safetensors"));
    PathUtils.deleteDirectory(fitted);
    Path moved = Files.move(folder.resolve("kept"), folder.resolve("moved here"));
    PipelineModel.load(moved.toString()).write().overwrite().save(moved.toString());
    assertThat(results(PipelineModel.load(moved.toString()).transform(rows)))
        .isEqualTo(results(spark.read().parquet(verified.toString())));
  }

  @Test
  void aSavedModelHoldsNoFileThatALinkLedTo() throws IOException {
    Path linked = Cli.nliModel(Files.createDirectory(folder.resolve("linked")));
    Files.createSymbolicLink(linked.resolve("notes.txt"), claims);
    Path saved = folder.resolve("unlinked");
    new ClaimVerifier().setModel(linked.toString()).save(saved.toString());
    assertThat(saved.resolve("model").toFile().list())
        .contains("config.json")
        .doesNotContain("notes.txt");
  }

  @Test
  void aSavedStudentStillAnswers() throws IOException {
    String saved = folder.resolve("distilled").toString();
    new ClaimVerifier().setModel("src/test/resources/student-format-1").save(saved);
    Dataset<Row> rows = spark.sql("select 'paul was in the' title, 'the lighthouse' evidence");
    Row verdict = ClaimVerifier.load(saved).setClaimCol("title").transform(rows).first();
    assertThat(verdict.<String>getAs("model")).endsWith("/student");
    assertThat(verdict.<Row>getList(verdict.fieldIndex("sentences")).get(0).<String>getAs("page"))
        .isNull();
  }

  @Test
  void tablesAreDataFrames() throws IOException {
    assertThat(WikiTables.read(wiki, "redirects").first().mkString(" "))
        .isEqualTo("København Copenhagen");
    assertThatThrownBy(() -> WikiTables.read(wiki, "pages")).hasMessageContaining("abstracts");
  }

  @Test
  void faultsAreNamed() {
    Dataset<Row> input =
        spark.range(1).withColumn("claim", lit("")).withColumn("label", lit("NEI"));
    assertThatThrownBy(() -> new EvidenceRetriever().transform(input))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("needs 'wiki'");
    assertThatThrownBy(() -> retriever().setSetting("retrieve.kk", 1))
        .hasMessageContaining("did you mean 'retrieve.k'");
    assertThatThrownBy(() -> retriever().setClaimCol("text").transform(input))
        .hasMessageContaining("no 'text' column among [id, claim, label]");
    assertThatThrownBy(() -> retriever().setClaimCol("id").transform(input))
        .hasMessageContaining("holds bigint");
    assertThatThrownBy(() -> verifier().transform(input)).hasMessageContaining("no evidence text");
    assertThatThrownBy(
            () -> retriever().setSetting("claims.strict", true).transform(input).collectAsList())
        .hasMessageContaining("the claim is empty");
    assertThatThrownBy(() -> new VerifierTrainer().setBase(model).fit(input))
        .hasMessageStartingWith("the training rows, line 1: the claim is empty");
  }

  private static EvidenceRetriever retriever() {
    return new EvidenceRetriever().setWiki(wiki);
  }

  private static ClaimVerifier verifier() {
    return new ClaimVerifier().setModel(model);
  }

  private static Pipeline pipeline(PipelineStage... stages) {
    return new Pipeline().setStages(stages);
  }

  private static List<String> results(Dataset<Row> verdicts) {
    return verdicts.selectExpr(RESULT).collectAsList().stream().map(Row::json).toList();
  }
}
