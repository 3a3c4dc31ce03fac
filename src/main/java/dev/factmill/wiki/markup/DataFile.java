package dev.factmill.wiki.markup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Reads this package's resources. A line is {@code name, name, ... = value}; a line that starts
 * with a space continues the one before; {@code [en da]} heads the lines below, with their
 * languages ({@code *} for all) or their table's name; {@code #} and a space start a comment line.
 */
final class DataFile {
  record Entry(List<String> heading, List<String> names, String value) {
    boolean forAllLanguages() {
      return heading.contains("*");
    }
  }

  private DataFile() {}

  static List<Entry> read(String name) {
    List<Entry> entries = new ArrayList<>();
    List<String> heading = List.of("*");
    for (String line : text(name).replaceAll("\\R +", " ").lines().toList()) {
      if (line.startsWith("[")) {
        heading = List.of(line.substring(1, line.length() - 1).split(" "));
      } else if (!line.isEmpty() && !line.startsWith("# ")) {
        int equals = line.indexOf(" = ");
        List<String> names = Arrays.asList(line.substring(0, equals).split(", "));
        entries.add(new Entry(heading, names, line.substring(equals + 3)));
      }
    }
    return entries;
  }

  private static String text(String name) {
    try {
      return IOUtils.toString(DataFile.class.getResource(name), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
