package dev.factmill.train;

import dev.factmill.engine.DropoutMasks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One worker's part of each step's batch. There is a shard for each place in a batch, and each is
 * shuffled on its own by seed and epoch. So a batch is the same for any number of workers, they
 * share it evenly, and each reads only its own shards. An epoch's last batch may be short.
 */
final class Batches {
  /** An example, and its place in the batch of all workers. */
  record Placed(int place, Example example) {}

  private final List<List<Example>> stored;
  private final List<List<Example>> shuffled = new ArrayList<>();
  private final int rank;
  private final int workers;
  private final long stepsPerEpoch;
  private final long seed;
  private long epoch = -1;

  Batches(Shards shards, int rank, int workers, long stepsPerEpoch, long seed) throws IOException {
    this.stored = shards.readShare(rank, workers);
    this.rank = rank;
    this.workers = workers;
    this.stepsPerEpoch = stepsPerEpoch;
    this.seed = seed;
  }

  /** Steps count from 1. */
  List<Placed> at(long step) {
    if (epoch != (step - 1) / stepsPerEpoch) {
      epoch = (step - 1) / stepsPerEpoch;
      shuffle();
    }
    int row = (int) ((step - 1) % stepsPerEpoch);
    List<Placed> batch = new ArrayList<>();
    for (int own = 0; own < shuffled.size(); own++) {
      if (row < shuffled.get(own).size()) {
        batch.add(new Placed(place(own), shuffled.get(own).get(row)));
      }
    }
    return batch;
  }

  private void shuffle() {
    shuffled.clear();
    for (int own = 0; own < stored.size(); own++) {
      List<Example> shard = new ArrayList<>(stored.get(own));
      long shardSeed = DropoutMasks.mix(DropoutMasks.mix(seed, epoch), place(own));
      Collections.shuffle(shard, new Random(shardSeed));
      shuffled.add(shard);
    }
  }

  private int place(int own) {
    return rank + own * workers;
  }
}
