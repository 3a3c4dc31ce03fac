package dev.factmill.pipeline;

import dev.factmill.claims.ChunkJob;
import dev.factmill.claims.ClaimCounts;
import dev.factmill.claims.ClaimOutput;
import dev.factmill.claims.ClaimStage;
import dev.factmill.claims.StagedClaims;
import dev.factmill.claims.rows.OutputFormat;
import dev.factmill.retrieve.RetrieveStage;
import dev.factmill.store.Output;
import dev.factmill.store.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What became of a claims file.
 *
 * @param searched what the wiki holds, if one was searched
 * @param counts null if the outputs were already current, and nothing was run
 * @param rejectedRows where the rejected rows are, if there are any
 */
public record ClaimRun(
    @Nullable String searched,
    List<Path> outputs,
    long claims,
    @Nullable ClaimCounts counts,
    long rejected,
    Path rejectedRows) {

  /**
   * Runs stages over claims, into each of the outputs.
   *
   * @param outputs the first holds the finished parts until all are written
   */
  static ClaimRun of(
      Storage storage,
      StagedClaims claims,
      List<ClaimStage> stages,
      List<Output> outputs,
      Output rejectedRows,
      String work)
      throws IOException {
    String inputs = ChunkJob.fingerprint(claims, stages);
    if (claims.rejected() == 0) {
      Output.retire(storage, rejectedRows.path(), rejectedRows.command());
    } else {
      rejectedRows.commitFile(
          inputs, out -> storage.concatenate(List.of(claims.rejectedRows()), out));
    }
    ClaimCounts counts = null;
    if (!outputs.stream().allMatch(output -> output.isCurrent(inputs))) {
      Path parts = new Path(outputs.get(0).workFolder(), "parts");
      ChunkJob.Result result = new ChunkJob(storage, stages, parts).run(claims, work);
      for (int i = outputs.size() - 1; i >= 0; i--) {
        OutputFormat format = OutputFormat.of(outputs.get(i).path());
        outputs.get(i).commit(inputs, at -> ClaimOutput.write(storage, result.parts(), format, at));
      }
      counts = result.counts();
    }
    List<Path> paths = outputs.stream().map(Output::path).toList();
    String searched =
        stages.get(0) instanceof RetrieveStage search
            ? search.snapshot().corpus().describe()
            : null;
    return new ClaimRun(
        searched, paths, claims.claims(), counts, claims.rejected(), rejectedRows.path());
  }
}
