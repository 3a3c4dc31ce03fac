package dev.factmill.pipeline.ml;

import dev.factmill.base.InputException;
import dev.factmill.base.Settings;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.GivenEvidence;
import dev.factmill.pipeline.Labelling;
import dev.factmill.store.Storage;
import dev.factmill.text.Language;
import dev.factmill.verify.Verifier;
import dev.factmill.verify.VerifyStage;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Adds a verdict to each claim of a DataFrame, as {@code verify} does. The evidence is an {@link
 * EvidenceRetriever}'s, or the row's own text.
 */
public final class ClaimVerifier extends Model<ClaimVerifier>
    implements ClaimParams<ClaimVerifier>, MLWritable {
  private final String uid;

  public ClaimVerifier() {
    this(Identifiable.randomUID("claimVerifier"));
  }

  public ClaimVerifier(String uid) {
    this.uid = uid;
    Stages.setDefaults(this);
  }

  public static MLReader<ClaimVerifier> read() {
    return new SavedVerifier.Reader();
  }

  public static ClaimVerifier load(String path) {
    return read().load(path);
  }

  public Param<String> model() {
    return new Param<>(uid, "model", "a Hugging Face name or a folder; unset, the default one");
  }

  /** Empty for the default model of the claims' language. */
  public String getModel() {
    return isSet(model()) ? getOrDefault(model()) : effectiveSettings().text("verify.model");
  }

  public ClaimVerifier setModel(String nameOrFolder) {
    set(model(), nameOrFolder);
    return this;
  }

  @Override
  public Dataset<Row> transform(Dataset<?> claims) {
    transformSchema(claims.schema());
    Settings settings = effectiveSettings().with("verify.model", getModel());
    ClaimFrame frame = new ClaimFrame(claims, columns(claims.schema()));
    return frame.through(
        Uncheck.get(() -> stage(frame, settings)),
        VerifyStage::requireEvidence,
        settings.flag("claims.strict"));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    ClaimColumns columns = columns(schema);
    StructType output = columns.output();
    if (!columns.hasSentences()
        && Stream.of(schema.fieldNames()).noneMatch(GivenEvidence::holdsText)) {
      throw new InputException(
          "no evidence text; add an 'evidence' column, or put an EvidenceRetriever first");
    }
    return output;
  }

  /** A model that is a folder is saved with the stage. */
  @Override
  public MLWriter write() {
    return new SavedVerifier.Writer(this);
  }

  @Override
  public ClaimVerifier copy(ParamMap extra) {
    return this.<ClaimVerifier>defaultCopy(extra).setParent(parent());
  }

  @Override
  public String uid() {
    return uid;
  }

  private ClaimColumns columns(StructType schema) {
    return new ClaimColumns(schema, getClaimCol(), ClaimColumns.VERIFIED);
  }

  private static ClaimStage stage(ClaimFrame claims, Settings settings) throws IOException {
    Storage storage = Stages.storage(claims.frame().sparkSession());
    return new Verifier(storage, settings, language(claims, settings))
        .stage(Stages.sharedScratch(claims.frame(), storage));
  }

  private static Language language(ClaimFrame claims, Settings settings) throws IOException {
    if (settings.optionalText("language").isPresent()) {
      return new Language(settings.text("language"));
    }
    for (StructField field : claims.frame().schema().fields()) {
      if (field.metadata().contains(EvidenceRetriever.LANGUAGE)) {
        return new Language(field.metadata().getString(EvidenceRetriever.LANGUAGE));
      }
    }
    return Labelling.languageOf(claims.sample(), settings)
        .orElseThrow(
            () ->
                new InputException(
                    "the claims are not plainly English; name their language in the setting"
                        + " 'language', so that a model that knows it can be chosen"));
  }
}
