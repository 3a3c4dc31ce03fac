package dev.factmill.claims;

import dev.factmill.base.Fingerprint;
import dev.factmill.base.Progress;
import dev.factmill.base.Sparks;
import dev.factmill.claims.StagedClaims.Chunk;
import dev.factmill.store.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;

/**
 * Runs stages over staged claims: one task a chunk, no shuffle. Each task commits one part, named
 * by the chunk and the stages, so a run that was killed resumes where it stopped.
 */
public final class ChunkJob implements Serializable {
  /** The parts in input order, and what they hold. */
  public record Result(List<Path> parts, ClaimCounts counts) {}

  private final Storage storage;
  private final List<ClaimStage> stages;
  private final Path partsFolder;

  public ChunkJob(Storage storage, List<ClaimStage> stages, Path partsFolder) {
    this.storage = storage;
    this.stages = stages;
    this.partsFolder = partsFolder;
  }

  /** Of everything that the result depends on. */
  public static String fingerprint(StagedClaims claims, List<ClaimStage> stages) {
    return Fingerprint.of(claims.chunks().stream().map(chunk -> partName(chunk, stages)).toList());
  }

  public Result run(StagedClaims claims, String work) {
    Broadcast<ChunkJob> job = Sparks.context().broadcast(this);
    try (Progress progress = new Progress(work, claims.claims())) {
      LongAccumulator done = progress.counter();
      ClaimCounts counts =
          Sparks.context()
              .parallelize(claims.chunks(), claims.chunks().size())
              .map(chunk -> job.value().finish(chunk, done))
              .fold(ClaimCounts.NONE, ClaimCounts::plus);
      return new Result(claims.chunks().stream().map(this::partOf).toList(), counts);
    } finally {
      job.destroy(false);
    }
  }

  private ClaimCounts finish(Chunk chunk, LongAccumulator done) throws IOException {
    Path part = partOf(chunk);
    boolean resumed = storage.exists(part);
    List<Claim> claims = ChunkFiles.read(storage, resumed ? part : chunk.path());
    if (!resumed) {
      for (ClaimStage stage : stages) {
        claims = stage.apply(claims);
      }
      ByteArrayOutputStream rows = new ByteArrayOutputStream();
      for (Claim claim : claims) {
        ChunkFiles.append(claim, rows);
      }
      storage.write(part, rows::writeTo);
    }
    if (claims.size() != chunk.claims()) {
      storage.delete(part);
      throw new IOException(
          "%d claims went into %s and %d came out".formatted(chunk.claims(), part, claims.size()));
    }
    done.add(claims.size());
    return ClaimCounts.of(claims);
  }

  private Path partOf(Chunk chunk) {
    return new Path(partsFolder, partName(chunk, stages));
  }

  private static String partName(Chunk chunk, List<ClaimStage> stages) {
    List<String> work = stages.stream().map(ClaimStage::fingerprint).toList();
    return Fingerprint.of(chunk.path().getName(), work) + ".jsonl";
  }
}
