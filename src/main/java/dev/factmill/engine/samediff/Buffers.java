package dev.factmill.engine.samediff;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.autodiff.samediff.internal.memory.AbstractMemoryMgr;
import org.nd4j.common.util.ArrayUtil;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.concurrency.AffinityManager.Location;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.shape.LongShapeDescriptor;
import org.nd4j.linalg.factory.Nd4j;

/**
 * The memory of one session, reused within a run and from run to run. SameDiff's own cache serves
 * only equal shapes, and leaves what it drops to a garbage collector that cannot see its size.
 */
final class Buffers extends AbstractMemoryMgr {
  private static final class Slab {
    final DataBuffer data;
    final DataType type;
    final long length;
    boolean used;

    Slab(DataType type, long length) {
      this.data = Nd4j.createBufferDetached(new long[] {length}, type);
      this.type = type;
      this.length = length;
    }
  }

  private final List<Slab> free = new ArrayList<>();
  private final IdentityHashMap<INDArray, Slab> lent = new IdentityHashMap<>();

  @Override
  public INDArray allocate(boolean detached, LongShapeDescriptor descriptor) {
    return allocate(detached, descriptor.dataType(), descriptor.getShape());
  }

  @Override
  public INDArray allocate(boolean detached, DataType type, long... shape) {
    Slab slab = take(type, ArrayUtil.prodLong(shape));
    slab.used = true;
    INDArray array = Nd4j.create(slab.data, shape, Nd4j.getStrides(shape, 'c'), 0, 'c', type);
    lent.put(array, slab);
    return array;
  }

  /** Of those that fit and would be half full, the one freed last, which may still be in cache. */
  private Slab take(DataType type, long length) {
    for (int i = free.size() - 1; i >= 0; i--) {
      Slab slab = free.get(i);
      if (slab.type == type && slab.length >= length && slab.length <= 2 * length) {
        return free.remove(i);
      }
    }
    // A larger batch has outgrown a slab of the last run: do not hold both until this one ends.
    free.stream()
        .filter(slab -> !slab.used && slab.type == type && slab.length < length)
        .max(Comparator.comparingLong(slab -> slab.length))
        .ifPresent(
            outgrown -> {
              free.remove(outgrown);
              outgrown.data.close();
            });
    return new Slab(type, length + length / 16);
  }

  /** An array of which {@code writer} puts every number, in row-major order. */
  INDArray floats(Consumer<FloatBuffer> writer, long... shape) {
    return written(DataType.FLOAT, bytes -> writer.accept(bytes.asFloatBuffer()), shape);
  }

  INDArray ints(int[] values, long... shape) {
    return written(DataType.INT32, bytes -> bytes.asIntBuffer().put(values), shape);
  }

  private INDArray written(DataType type, Consumer<ByteBuffer> writer, long... shape) {
    INDArray array = allocate(false, type, shape);
    BytePointer host = new BytePointer(array.data().pointer());
    writer.accept(
        host.capacity(array.length() * type.width()).asBuffer().order(ByteOrder.nativeOrder()));
    Nd4j.getAffinityManager().tagLocation(array, Location.HOST);
    return array;
  }

  /** A result's numbers in host memory, valid until {@link #reclaim}. */
  static FloatPointer read(INDArray array) {
    Nd4j.getAffinityManager().ensureLocation(array, Location.HOST);
    return new FloatPointer(array.data().pointer()).capacity(array.length());
  }

  @Override
  public void release(INDArray array) {
    Slab slab = lent.remove(array);
    if (slab != null) {
      free.add(slab);
    }
  }

  /** Ends a run: takes all arrays back, and frees the memory that the run had no use for. */
  void reclaim() {
    free.addAll(lent.values());
    lent.clear();
    free.stream().filter(slab -> !slab.used).forEach(slab -> slab.data.close());
    free.removeIf(slab -> !slab.used);
    free.forEach(slab -> slab.used = false);
  }

  @Override
  public void close() {
    reclaim();
    free.forEach(slab -> slab.data.close());
    free.clear();
  }
}
