package dev.factmill.engine.torch;

import dev.factmill.engine.Device;
import dev.factmill.engine.Weight;
import dev.factmill.engine.WeightSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;

/** Tensors on one device that outlive the PointerScope in which they were made. */
final class Resident implements AutoCloseable {
  private final Device device;
  private final List<Tensor> tensors = new ArrayList<>();

  /** The buffers that tensors point into, which would be unmapped if nothing referred to them. */
  private final List<ByteBuffer> borrowed = new ArrayList<>();

  Resident(Device device) {
    this.device = device;
  }

  /** A handle that lasts until {@link #close}. */
  Tensor keep(Tensor tensor) {
    Tensor kept = new Tensor(tensor).retainReference();
    tensors.add(kept);
    return kept;
  }

  /** On a CPU the weight stays where it is stored: most of a multilingual table is never read. */
  Tensor borrow(Weight weight, WeightSource source) {
    WeightSource.Values values = source.read(weight);
    borrowed.add(values.bytes());
    return keep(Libtorch.move(Libtorch.view(weight, values), device));
  }

  @Override
  public void close() {
    tensors.forEach(Tensor::deallocate);
    tensors.clear();
    borrowed.clear();
  }
}
