package dev.factmill.wiki.markup;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The part of {@code #expr} that prose uses: the four operations, brackets and {@code round}. */
final class Arithmetic {
  /** Also bounds the recursion. */
  private static final int LONGEST = 200;

  private static final MathContext SHOWN_DIGITS = new MathContext(14);

  private final String text;
  private int at;

  private Arithmetic(String text) {
    this.text = text;
  }

  /** The value, or null for anything else, such as an operand from a dropped template. */
  static @Nullable String evaluate(String expression) {
    if (expression.length() > LONGEST) {
      return null;
    }
    try {
      Arithmetic parser = new Arithmetic(expression);
      BigDecimal value = parser.rounded();
      return parser.at == expression.length()
          ? value.round(SHOWN_DIGITS).stripTrailingZeros().toPlainString()
          : null;
    } catch (ArithmeticException | NumberFormatException notArithmetic) {
      return null;
    }
  }

  private BigDecimal rounded() {
    BigDecimal value = sum();
    return take("round") ? value.setScale(sum().byteValueExact(), RoundingMode.HALF_UP) : value;
  }

  private BigDecimal sum() {
    BigDecimal value = product();
    while (true) {
      if (take("+")) {
        value = value.add(product());
      } else if (take("-")) {
        value = value.subtract(product());
      } else {
        return value;
      }
    }
  }

  private BigDecimal product() {
    BigDecimal value = operand();
    while (true) {
      if (take("*")) {
        value = value.multiply(operand());
      } else if (take("/")) {
        value = value.divide(operand(), MathContext.DECIMAL128);
      } else {
        return value;
      }
    }
  }

  private BigDecimal operand() {
    if (take("-")) {
      return operand().negate();
    }
    if (take("(")) {
      BigDecimal value = rounded();
      if (!take(")")) {
        throw new ArithmeticException("unclosed bracket");
      }
      return value;
    }
    int start = at;
    while (at < text.length() && (Character.isDigit(text.charAt(at)) || text.charAt(at) == '.')) {
      at++;
    }
    return new BigDecimal(text.substring(start, at));
  }

  private boolean take(String token) {
    while (text.startsWith(" ", at)) {
      at++;
    }
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }
}
