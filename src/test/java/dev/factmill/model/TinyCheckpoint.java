package dev.factmill.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import dev.factmill.engine.Weight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Checkpoints of a few thousand random weights. They work, but their verdicts mean nothing. */
public final class TinyCheckpoint {
  private TinyCheckpoint() {}

  /** Writes a BERT classifier into the folder. The same labels give the same bytes. */
  public static Path write(Path folder, List<String> labels) {
    try {
      Path template = committed("bert");
      Files.createDirectories(folder);
      Files.write(
          folder.resolve(Checkpoint.TOKENIZER),
          Files.readAllBytes(template.resolve(Checkpoint.TOKENIZER)));
      ObjectNode config =
          (ObjectNode) Json.MAPPER.readTree(template.resolve(Checkpoint.CONFIG).toFile());
      config.put("max_position_embeddings", 512).remove("label2id");
      ObjectNode byIndex = config.putObject("id2label");
      labels.forEach(label -> byIndex.put(Integer.toString(byIndex.size()), label));
      Path configFile = Files.writeString(folder.resolve(Checkpoint.CONFIG), config.toString());
      writeWeights(folder, Bert.classifier(BertConfig.read(configFile)).weights());
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A checkpoint that Python transformers wrote, by its model type. */
  public static Path committed(String modelType) {
    try {
      return Path.of(TinyCheckpoint.class.getResource("tiny-" + modelType).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static void writeWeights(Path folder, List<Weight> weights) throws IOException {
    Random random = new Random(0);
    ByteBuffer data = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
    ObjectNode header = Json.MAPPER.createObjectNode();
    for (Weight weight : weights) {
      int start = data.position();
      double mean = weight.name().matches(".*LayerNorm.(weight|gamma)") ? 1 : 0;
      for (long left = weight.shape().stream().reduce(1L, (a, b) -> a * b); left > 0; left--) {
        data.putFloat((float) (mean + 0.3 * random.nextGaussian()));
      }
      ObjectNode tensor = header.putObject(weight.name()).put("dtype", "F32");
      tensor.putPOJO("shape", weight.shape());
      tensor.putArray("data_offsets").add(start).add(data.position());
    }
    byte[] json = Json.MAPPER.writeValueAsBytes(header);
    ByteBuffer file = ByteBuffer.allocate(Long.BYTES + json.length + data.position());
    file.order(ByteOrder.LITTLE_ENDIAN).putLong(json.length).put(json).put(data.flip());
    Files.write(folder.resolve(Checkpoint.WEIGHTS), file.array());
  }
}
