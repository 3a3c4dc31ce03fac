package dev.factmill.engine.samediff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.nd4j.autodiff.functions.DifferentialFunction;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;

/**
 * Appends the backward pass to a SameDiff graph, from each operation's own derivative. SameDiff's
 * {@code createGradFunction} would print to standard output, and lets no derivative be replaced.
 */
final class Derivatives {
  private record Rule(SDVariable operand, UnaryOperator<SDVariable> backward) {}

  private final Map<String, Rule> rules = new HashMap<>();

  /** Has the result's gradient pass to this operand alone, through {@code backward}. */
  SDVariable replace(SDVariable result, SDVariable operand, UnaryOperator<SDVariable> backward) {
    rules.put(result.name(), new Rule(operand, backward));
    return result;
  }

  /** Given the gradient of one variable, those of all that it was computed from, by name. */
  Map<String, SDVariable> from(SDVariable result, SDVariable gradient) {
    SameDiff graph = result.getSameDiff();
    Map<String, SDVariable> gradients = new HashMap<>(Map.of(result.name(), gradient));
    List<DifferentialFunction> operations = new ArrayList<>(List.of(graph.ops()));
    Collections.reverse(operations);
    for (DifferentialFunction operation : operations) {
      String output = operation.outputVariablesNames()[0];
      SDVariable incoming = gradients.get(output);
      if (incoming == null) {
        continue;
      }
      Rule rule = rules.get(output);
      if (rule != null) {
        gradients.merge(rule.operand().name(), rule.backward().apply(incoming), SDVariable::add);
      } else {
        List<SDVariable> outgoing = operation.doDiff(List.of(incoming));
        for (int i = 0; i < outgoing.size(); i++) {
          gradients.merge(operation.arg(i).name(), outgoing.get(i), SDVariable::add);
        }
      }
    }
    return gradients;
  }
}
