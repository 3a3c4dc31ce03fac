package dev.factmill.engine.torch;

import dev.factmill.engine.Activation;
import dev.factmill.engine.Precision;
import java.util.Locale;
import org.bytedeco.pytorch.Dispatcher;
import org.bytedeco.pytorch.GenericList;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.IValueVector;
import org.bytedeco.pytorch.OperatorHandle;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** libtorch's oneDNN operators. They have no Java binding, so they are called by name. */
final class OneDnn {
  /** A hint for packing; the result serves any number of rows. */
  private static final long TYPICAL_ROWS = 512;

  static {
    // oneDNN generates code for each shape and keeps it, in a cache for the process and another for
    // each thread. Shapes differ from batch to batch, so at their default sizes the caches fill
    // over half a gigabyte and gain nothing. Values that the user has set stand.
    torch.set_env("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256", false);
    torch.set_env("LRU_CACHE_CAPACITY", "8", false);
  }

  private OneDnn() {}

  /** Whether this build and this processor can run linear layers in the given precision. */
  static boolean supports(Precision precision) {
    return torch.hasMKLDNN()
        && (precision == Precision.FP32 || call(find("_is_mkldnn_bf16_supported")).toBool());
  }

  /** An [outputs, inputs] matrix in the layout that oneDNN's kernels read. */
  static Tensor pack(Tensor matrix) {
    return tensor(
        call(find("_reorder_linear_weight"), new IValue(matrix), new IValue(TYPICAL_ROWS)));
  }

  /** activation(x Wᵀ + b) in one pass, for a matrix from {@link #pack}. */
  static Tensor linear(Tensor x, Tensor packed, Tensor bias, Activation activation) {
    OperatorHandle linear = find("_linear_pointwise");
    // Even an empty list must have the element type that the schema names.
    GenericList noScalars =
        new GenericList(linear.schema().arguments().getPointer(4).type().get().containedType(0));
    return tensor(
        call(
            linear,
            new IValue(x),
            new IValue(packed),
            new IValue(bias),
            new IValue(activation.name().toLowerCase(Locale.ROOT)),
            new IValue(noScalars),
            new IValue("none"))); // GELU's approximation
  }

  /** A handle of its own: the result's points into the call's stack. */
  private static Tensor tensor(IValue result) {
    return new Tensor(result.toTensor());
  }

  private static OperatorHandle find(String name) {
    return Dispatcher.singleton().findSchemaOrThrow("mkldnn::" + name, "");
  }

  private static IValue call(OperatorHandle operator, IValue... arguments) {
    IValueVector stack = new IValueVector(arguments);
    operator.callBoxed(stack);
    return stack.get(0);
  }
}
