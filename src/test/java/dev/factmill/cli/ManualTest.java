package dev.factmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.factmill.base.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/** Holds the manual to the real command line and settings, and to its own pages. */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern SPAN = Pattern.compile("`([^`\\n]+)`");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern OPTION = Pattern.compile(" (--[a-z-]+)");

  /** The arguments of the launcher or the jar, up to the shell's own syntax. */
  private static final Pattern COMMAND =
      Pattern.compile("(?<!--py-files target/)\\bfactmill(?:\\.jar)? +([a-z][^\\n#)|>]*)");

  @Test
  void everyCommandParsesWithItsSettings() throws IOException {
    List<String> commands = new ArrayList<>();
    for (Path page : pages()) {
      BLOCK.matcher(Files.readString(page)).results().forEach(b -> add(b.group(), commands));
    }
    for (Path file : files("conf", ".conf")) {
      add(Files.readString(file), commands);
    }
    checkEach(
        commands,
        command -> {
          String[] words =
              new StringTokenizer(command)
                  .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
                  .getTokenArray();
          ParseResult parsed = Factmill.commandsFor(words).parseArgs(words);
          for (; parsed != null; parsed = parsed.subcommand()) {
            parsed
                .matchedOptionValue("--set", Map.<String, String>of())
                .forEach(Settings.defaults()::with);
          }
        });
  }

  /** As in {@code label --previous}, which is no whole command. */
  @Test
  void everyOptionInRunningTextIsOneOfItsCommand() throws IOException {
    Map<String, CommandLine> commands = Factmill.commandsFor().getSubcommands();
    List<String> mentions = new ArrayList<>();
    for (Path page : pages()) {
      found(SPAN, prose(page))
          .map(span -> span.replaceFirst("^(jobs/)?factmill ", "").replace('[', ' '))
          .filter(span -> commands.containsKey(firstWord(span)))
          .forEach(mentions::add);
    }
    checkEach(
        mentions,
        mention ->
            assertThat(options(commands.get(firstWord(mention))))
                .containsAll(found(OPTION, mention).toList()));
  }

  @Test
  void everyLinkResolves() throws IOException {
    List<String> links = new ArrayList<>();
    List<Path> pages = new ArrayList<>(pages());
    pages.add(Path.of("CHANGELOG.md"));
    pages.addAll(files("notebooks", ".ipynb"));
    for (Path page : pages) {
      found(LINK, SPAN.matcher(prose(page)).replaceAll(""))
          .map(link -> link.startsWith("#") ? page + link : page.resolveSibling(link).toString())
          .forEach(links::add);
    }
    checkEach(
        links,
        link -> {
          String[] parts = link.split("#", 2);
          Path target = Path.of(parts[0]);
          assertThat(target).exists();
          if (parts.length > 1) {
            assertThat(found(HEADING, prose(target)).map(ManualTest::anchor)).contains(parts[1]);
          }
        });
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    String readme = Files.readString(Path.of("README.md"));
    checkEach(files("docs", ".md"), page -> assertThat(readme).contains("(" + page + ")"));
  }

  private static <T> void checkEach(List<T> items, ThrowingConsumer<T> check) {
    assertThat(items).isNotEmpty();
    SoftAssertions.assertSoftly(
        softly -> {
          for (T item : items) {
            softly
                .assertThatCode(() -> check.accept(item))
                .as("%s", item)
                .doesNotThrowAnyException();
          }
        });
  }

  private static void add(String shell, List<String> commands) {
    found(COMMAND, shell.replace("\\\n", " ")).forEach(commands::add);
  }

  private static List<String> options(CommandLine command) {
    List<String> options = new ArrayList<>(command.getCommandSpec().optionsMap().keySet());
    command.getSubcommands().values().forEach(below -> options.addAll(options(below)));
    return options;
  }

  private static String firstWord(String text) {
    return text.split(" ", 2)[0];
  }

  /** As GitHub makes it of a heading. */
  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
  }

  private static Stream<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static String prose(Path page) throws IOException {
    return BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<Path> pages() throws IOException {
    return Stream.of(
            List.of(Path.of("README.md")), files("docs", ".md"), files("data-schema", ".md"))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(Path.of(folder))) {
      return all.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }
}
