package dev.factmill.engine.torch;

import java.util.List;
import java.util.function.Function;
import org.bytedeco.pytorch.Tensor;

/**
 * A block that has been run forward. Its tensors belong to the PointerScope that was open then.
 *
 * @param backward from the gradient of the result, which it leaves as it is, to those of the
 *     block's operands, in order. It adds to the gradients of the block's weights.
 */
record Pass(Tensor result, Function<Tensor, List<Tensor>> backward) {}
