package dev.factmill.verify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.factmill.base.InputException;
import dev.factmill.base.Json;
import dev.factmill.claims.Evidence;
import dev.factmill.model.TextPair;
import dev.factmill.text.FeverText;
import dev.factmill.text.PageTitles;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a claim and its evidence become the one pair of texts that BERT-concat (Pratapa et al., 2020)
 * reads. Training saves it in the checkpoint, so that the model is asked as it was taught.
 *
 * @param titles whether each sentence follows its page's title
 * @param evidenceFirst as in NLI models, which read the premise first
 * @param sentences any after these are not read
 * @param calibration of its answers, where rows were held out for that
 */
public record ConcatInput(
    int format,
    boolean titles,
    boolean evidenceFirst,
    int sentences,
    int maxTokens,
    @Nullable Calibration calibration)
    implements Serializable {
  /** The format that this release writes, and the newest that it reads. */
  public static final int FORMAT = 1;

  /** Its key in {@code config.json}. */
  public static final String KEY = "factmill";

  /** For a model that does not say how it was trained. */
  static final ConcatInput UNSTATED =
      new ConcatInput(FORMAT, true, false, Integer.MAX_VALUE, Integer.MAX_VALUE, null);

  /** What the checkpoint in this folder says of its training, if anything. */
  public static Optional<ConcatInput> savedIn(Path checkpoint) {
    Path file = checkpoint.resolve("config.json");
    try {
      JsonNode json = Json.MAPPER.readTree(file.toFile()).path(KEY);
      if (json.isMissingNode()) {
        return Optional.empty();
      }
      if (json.path("format").asInt() > FORMAT) {
        throw new InputException(
            "%s has model format %s, and this release reads up to %d; upgrade factmill"
                .formatted(file, json.get("format"), FORMAT));
      }
      if (json.path("sentences").asInt() < 1 || json.path("max_tokens").asInt() < 8) {
        throw new IOException("it needs 1 or more sentences and 8 or more max_tokens");
      }
      return Optional.of(Json.MAPPER.treeToValue(json, ConcatInput.class));
    } catch (IOException e) {
      throw new InputException("%s: bad \"%s\": %s".formatted(file, KEY, e.getMessage()), e);
    }
  }

  public ConcatInput with(@Nullable Calibration fitted) {
    return new ConcatInput(format, titles, evidenceFirst, sentences, maxTokens, fitted);
  }

  public TextPair pair(String claim, List<Evidence> evidence) {
    String joined =
        evidence.stream().limit(sentences).map(this::text).collect(Collectors.joining(" "));
    String plain = FeverText.plain(claim);
    return evidenceFirst ? new TextPair(joined, plain) : new TextPair(plain, joined);
  }

  private String text(Evidence sentence) {
    String text = FeverText.plain(sentence.text());
    String title = titles && sentence.page() != null ? PageTitles.readable(sentence.page()) : "";
    return title.isEmpty() ? text : title + " " + text;
  }
}
