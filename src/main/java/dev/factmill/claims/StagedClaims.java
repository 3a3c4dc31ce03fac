package dev.factmill.claims;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.factmill.base.Json;
import dev.factmill.claims.rows.BadRow;
import dev.factmill.claims.rows.Columns;
import dev.factmill.claims.rows.RawRow;
import dev.factmill.claims.rows.RowFile;
import dev.factmill.claims.rows.RowReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A claims file that has been validated, numbered and cut into chunks, in one streaming pass on the
 * driver. Each row is either in a chunk or rejected. Closing deletes the chunks.
 */
public final class StagedClaims implements Closeable {
  /** What a stage needs of each claim, beyond its text. */
  @FunctionalInterface
  public interface Requirement extends Serializable {
    Requirement NONE = claim -> {};

    void check(Claim claim) throws BadRow;
  }

  /** A file of claims that is named by its content. */
  record Chunk(Path path, int claims) implements Serializable {}

  /** One line of the file of rejected rows. */
  record Rejection(long line, String cause, ObjectNode row) {}

  // Chunks grow with the claims before them: a small file fills all cores, a large one has few
  // chunks, and the cuts never depend on the cluster, so any run can resume any other.
  private static final int MIN_CHUNK_CLAIMS = 32;
  private static final int MAX_CHUNK_CLAIMS = 2048;
  private static final int CHUNKS_BEFORE_GROWTH = 64;
  private static final int MAX_CHUNK_BYTES = 8 << 20;
  private static final int SAMPLE_CHUNKS = 4;
  private static final int BAD_LINES_NAMED = 10;

  private final RowFile file;
  private final Path folder;
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<Claim> sample = new ArrayList<>();
  private final ByteArrayOutputStream openChunk = new ByteArrayOutputStream();
  private final Oddities oddities = new Oddities();
  private final List<Long> firstBadLines = new ArrayList<>();
  private int openClaims;
  private long claims;
  private long rejected;
  private @Nullable Rejection firstRejection;

  private StagedClaims(RowFile file, Path folder) {
    this.file = file;
    this.folder = folder;
  }

  /**
   * Stages a file under a scratch folder that executors can read.
   *
   * @param strict whether one bad row is too many; otherwise 1% of the rows is
   */
  public static StagedClaims stage(
      RowFile file, Path scratch, Requirement requirement, boolean strict) throws IOException {
    StagedClaims staged = new StagedClaims(file, new Path(scratch, "claims-" + UUID.randomUUID()));
    try {
      staged.readAll(requirement, strict);
      return staged;
    } catch (IOException | RuntimeException e) {
      staged.close();
      throw e;
    }
  }

  public long claims() {
    return claims;
  }

  public long rejected() {
    return rejected;
  }

  public RowFile file() {
    return file;
  }

  /** A line for the user on each thing that is unusual in the good rows. */
  public List<String> notes() {
    return oddities.notes();
  }

  /** The first claims of the file. */
  public List<Claim> sample() {
    return sample;
  }

  /** Where the chunks are, and a place for whatever else lasts as long as the run. */
  public Path folder() {
    return folder;
  }

  /** The rejected rows, as JSON Lines of line, cause and row. */
  public Path rejectedRows() {
    return new Path(folder, "rejected.jsonl");
  }

  /** The claims as an RDD of chunks, for jobs that do not end in one claim out for each one in. */
  public JavaRDD<List<Claim>> rdd() {
    return numbered().values();
  }

  /** The same, with each chunk's place in the file. */
  JavaPairRDD<Integer, List<Claim>> numbered() {
    return ChunkFiles.rdd(file.storage(), chunks.stream().map(Chunk::path).toList());
  }

  List<Chunk> chunks() {
    return chunks;
  }

  @Override
  public void close() throws IOException {
    file.storage().delete(folder);
  }

  private void readAll(Requirement requirement, boolean strict) throws IOException {
    try (RowReader reader = file.open();
        OutputStream rejections = file.storage().create(rejectedRows())) {
      List<String> claimColumns = file.keyColumns();
      for (RawRow row = reader.next(); row != null; row = reader.next()) {
        try {
          Claim claim = ClaimJson.read(row.readable(), claims + rejected, claimColumns);
          claimColumns = namesUpToBest(claimColumns, row.fields());
          requirement.check(claim);
          accept(claim);
          oddities.see(claim, row.line());
        } catch (BadRow e) {
          if (strict) {
            throw file.fault(row.line(), e.reason());
          }
          reject(new Rejection(row.line(), e.reason(), row.fields()), rejections);
        }
      }
    }
    if (firstRejection != null && rejected * 100 >= claims + rejected) {
      throw file.fault(
          firstRejection.line(), firstRejection.cause() + " (" + howManyAreBad() + ")");
    }
    if (claims == 0) {
      throw file.fault("the file holds no claims");
    }
    cutChunk();
  }

  /** A refused file leaves no list of rejected rows, so this says where they are. */
  private String howManyAreBad() {
    if (claims == 0) {
      return "no row is good";
    }
    return String.format(
        Locale.ROOT,
        "bad rows: %,d of %,d, on %s %s%s; mend or delete them, since a run goes on only with under 1%%",
        rejected,
        claims + rejected,
        rejected == 1 ? "line" : "lines",
        StringUtils.join(firstBadLines, ", "),
        rejected > firstBadLines.size() ? " and more" : "");
  }

  /** Once a row has a "claim", a later row's "text" is something else, such as its source. */
  private static List<String> namesUpToBest(List<String> names, ObjectNode row) {
    int best = 0;
    while (Columns.find(row, names.subList(best, best + 1)).isEmpty()) {
      best++;
    }
    return List.copyOf(names.subList(0, best + 1));
  }

  private void accept(Claim claim) throws IOException {
    long room =
        Math.min(MAX_CHUNK_CLAIMS, Math.max(MIN_CHUNK_CLAIMS, claims / CHUNKS_BEFORE_GROWTH));
    if (openClaims >= room || openChunk.size() >= MAX_CHUNK_BYTES) {
      cutChunk();
    }
    ChunkFiles.append(claim, openChunk);
    openClaims++;
    claims++;
    if (chunks.size() < SAMPLE_CHUNKS) {
      sample.add(claim);
    }
  }

  private void reject(Rejection rejection, OutputStream rejections) throws IOException {
    rejections.write(Json.MAPPER.writeValueAsBytes(rejection));
    rejections.write('\n');
    if (rejected < BAD_LINES_NAMED) {
      firstBadLines.add(rejection.line());
    }
    if (rejected++ == 0) {
      firstRejection = rejection;
    }
  }

  private void cutChunk() throws IOException {
    Path path = new Path(folder, DigestUtils.sha256Hex(openChunk.toByteArray()) + ".jsonl");
    try (OutputStream out = file.storage().create(path)) {
      openChunk.writeTo(out);
    }
    chunks.add(new Chunk(path, openClaims));
    openChunk.reset();
    openClaims = 0;
  }
}
