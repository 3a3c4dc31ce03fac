package dev.factmill.verify;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class ExecutorMemoryTest {
  @Test
  void theSuggestedOverheadIsAccepted() {
    SparkConf yarn = new SparkConf(false).setMaster("yarn");
    assertThatThrownBy(() -> ExecutorMemory.requireRoomFor(300 << 20, yarn))
        .hasMessageContaining("spark.executor.memoryOverhead=1240m");
    yarn.set("spark.executor.memoryOverhead", "1240m");
    assertThatCode(() -> ExecutorMemory.requireRoomFor(300 << 20, yarn)).doesNotThrowAnyException();
  }

  @Test
  void eachWorkerNeedsRoomForItsActivations() {
    SparkConf yarn = new SparkConf(false).setMaster("yarn").set("spark.executor.cores", "2");
    assertThatThrownBy(() -> ExecutorMemory.requireRoomToTrain(100 << 20, 1000 << 20, yarn))
        .hasMessageContaining("spark.executor.memoryOverhead=2712m");
  }
}
