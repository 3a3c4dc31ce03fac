package dev.factmill.claims;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.factmill.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkJobTest {
  private static final AtomicInteger SEEN = new AtomicInteger();
  private static final List<String> CLAIMS =
      IntStream.range(0, 500).mapToObj(i -> "c" + i).toList();

  /** Passes claims on, except for one that it loses. */
  private record Passing(String fingerprint, String lost) implements ClaimStage {
    @Override
    public List<Claim> apply(List<Claim> claims) {
      SEEN.addAndGet(claims.size());
      return claims.stream().filter(claim -> !claim.text().equals(lost)).toList();
    }
  }

  private final Storage storage = new Storage();
  private StagedClaims claims;

  @BeforeEach
  void stage(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("claims.txt"), CLAIMS);
    claims =
        StagedClaims.stage(
            ClaimsFile.ofVerdicts(storage, file.toString()),
            storage.resolve(folder.toString()),
            StagedClaims.Requirement.NONE,
            true);
  }

  @AfterEach
  void close() throws IOException {
    claims.close();
  }

  @Test
  void aLostClaimFailsTheRunAndTheNextRunKeepsFinishedChunks() throws IOException {
    // With only the last chunk to do, no task of the failed job is still at work afterwards.
    ChunkJob first = job(new Passing("a", ""));
    storage.delete(
        first.run(claims, null, "Passing claims").parts().get(claims.chunks().size() - 1));
    assertThatThrownBy(() -> run(new Passing("a", "c499"))).hasMessageContaining("came out");

    assertThat(run(new Passing("a", ""))).isEqualTo(CLAIMS);
    assertThat(SEEN).hasValue(500 % 32);
  }

  @Test
  void partsOfOtherWorkAreNotReused() throws IOException {
    run(new Passing("a", ""));
    run(new Passing("b", ""));
    assertThat(SEEN).hasValue(500);
  }

  private ChunkJob job(ClaimStage stage) {
    return new ChunkJob(storage, List.of(stage), Storage.child(claims.folder(), "parts"));
  }

  private List<String> run(ClaimStage stage) throws IOException {
    SEEN.set(0);
    List<String> texts = new ArrayList<>();
    for (var part : job(stage).run(claims, null, "Passing claims").parts()) {
      ChunkFiles.read(storage, part).forEach(claim -> texts.add(claim.text()));
    }
    return texts;
  }
}
