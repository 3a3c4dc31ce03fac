package dev.factmill.engine.torch;

import org.bytedeco.pytorch.Dispatcher;
import org.bytedeco.pytorch.GenericList;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.IValueVector;
import org.bytedeco.pytorch.OperatorHandle;
import org.bytedeco.pytorch.Tensor;

/** An operator that has no Java binding, and so is called by name. */
final class Operator {
  private final OperatorHandle handle;

  Operator(String name) {
    handle = Dispatcher.singleton().findSchemaOrThrow(name, "");
  }

  /** The argument at a position. Even an empty list must have the type that the schema names. */
  IValue list(int position, Tensor... tensors) {
    GenericList list =
        new GenericList(
            handle.schema().arguments().getPointer(position).type().get().containedType(0));
    for (Tensor tensor : tensors) {
      list.push_back(new IValue(tensor));
    }
    return new IValue(list);
  }

  /** The results. Arguments that have defaults must be given too. */
  IValueVector call(IValue... arguments) {
    IValueVector stack = new IValueVector(arguments);
    handle.callBoxed(stack);
    return stack;
  }

  /** The first result, as a handle of its own: the stack's dies with the stack. */
  Tensor tensor(IValue... arguments) {
    return new Tensor(call(arguments).get(0).toTensor());
  }
}
