package dev.factmill.train;

import dev.factmill.base.Settings;
import java.io.Serializable;
import java.time.Duration;

/** How a run is carried out. These change its speed and safety, and its result only by rounding. */
public record RunOptions(
    int workers,
    int batchTokens,
    Duration checkpointEvery,
    Duration timeout,
    Duration slotWait,
    int retries)
    implements Serializable {

  public static RunOptions from(Settings settings) {
    return new RunOptions(
        settings.integer("train.workers", 0, 4096),
        settings.integer("train.batch-tokens", 1, 1 << 20),
        settings.duration("train.checkpoint-every"),
        settings.duration("train.timeout"),
        settings.duration("train.slot-wait"),
        settings.integer("train.retries", 0, 1000));
  }
}
