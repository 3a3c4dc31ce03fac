package dev.factmill.text;

/** The characters of a text from {@code start} up to, but not including, {@code end}. */
public record Span(int start, int end) {
  public String of(String text) {
    return text.substring(start, end);
  }
}
