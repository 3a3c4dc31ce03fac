package dev.factmill.wiki.dump;

import dev.factmill.base.InputException;
import dev.factmill.store.Storage;
import dev.factmill.text.EnglishText;
import dev.factmill.text.Language;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/**
 * The files of one dump of one wiki.
 *
 * @param name the path as the user typed it
 * @param files in the order of their names
 * @param ignored files in the folder or glob that are not dumps, such as indexes and checksums
 */
public record Dump(
    String name,
    List<DumpFile> files,
    List<Path> ignored,
    Format format,
    SiteInfo site,
    Language language) {
  private static final int SAMPLED_PAGES = 50;
  private static final int SAMPLED_PAGE_CHARS = 1 << 18;
  private static final Pattern DATED_NAME =
      Pattern.compile("[a-z0-9_]*wik[a-z]+-(\\d{4}-?\\d\\d-?\\d\\d)-");

  /**
   * Finds the files and reads their headers, without starting Spark.
   *
   * @param language overrides what the dump states
   */
  public static Dump open(Storage storage, String pathOrGlob, Optional<Language> language)
      throws IOException {
    List<Header> headers = new ArrayList<>();
    List<Path> ignored = new ArrayList<>();
    for (FileStatus file : list(storage, storage.resolve(pathOrGlob))) {
      Optional<Header> header = file.isFile() ? Header.read(storage, file) : Optional.empty();
      header.ifPresentOrElse(headers::add, () -> ignored.add(file.getPath()));
    }
    if (headers.isEmpty()) {
      throw new InputException(
          pathOrGlob
              + ": no dump here; expected MediaWiki XML, FEVER's wiki-pages, or JSON Lines with a"
              + " \"text\" field (plain, bz2 or gz)");
    }
    requireOne(headers, "formats", header -> header.file().format().label());
    requireOne(headers, "wikis", header -> header.site().database());
    requireOne(headers, "wikis", header -> header.site().language());
    requireOne(headers, "dates", Dump::dateInName);
    Format format = headers.get(0).file().format();
    SiteInfo site =
        headers.stream()
            .map(Header::site)
            .max(Comparator.comparingInt(info -> info.namespaces().size()))
            .orElseThrow();
    return new Dump(
        pathOrGlob,
        headers.stream().map(Header::file).toList(),
        ignored,
        format,
        site,
        language.isPresent() ? language.get() : languageOf(storage, headers.get(0).file(), site));
  }

  /** The size of the files as they are stored. */
  public long bytes() {
    return files.stream().mapToLong(DumpFile::bytes).sum();
  }

  public List<Split> splits(long maxBytes) {
    return files.stream().flatMap(file -> file.splits(maxBytes).stream()).toList();
  }

  private static List<FileStatus> list(Storage storage, Path path) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus match : matches(storage, path)) {
      files.addAll(match.isDirectory() ? storage.list(match.getPath()) : List.of(match));
    }
    return files.stream().sorted().toList();
  }

  /** What a glob matches, a name at a time, so that a folder that exists is never a pattern. */
  private static List<FileStatus> matches(Storage storage, Path path) throws IOException {
    if (storage.exists(path) || !path.toUri().getPath().matches("(?s).*[*?\\[{].*")) {
      return List.of(storage.status(path));
    }
    GlobPattern pattern;
    try {
      pattern = new GlobPattern(path.getName());
    } catch (RuntimeException e) {
      throw new InputException(Storage.show(path) + ": no such file, and not a valid glob", e);
    }
    List<FileStatus> found = new ArrayList<>();
    for (FileStatus parent : matches(storage, path.getParent())) {
      Stream<FileStatus> entries =
          parent.isDirectory() ? storage.list(parent.getPath()).stream() : Stream.empty();
      entries.filter(entry -> pattern.matches(entry.getPath().getName())).forEach(found::add);
    }
    if (found.isEmpty()) {
      throw new InputException(Storage.show(path) + ": no such file or folder");
    }
    return found;
  }

  /** Refuses files that differ in a property; one that does not state it agrees with any. */
  private static void requireOne(
      List<Header> headers, String what, Function<Header, String> property) {
    List<Header> stating = headers.stream().filter(h -> !property.apply(h).isEmpty()).toList();
    for (Header other : stating) {
      Header first = stating.get(0);
      if (!property.apply(other).equals(property.apply(first))) {
        throw new InputException(
            "%s (%s) and %s (%s) are dumps of different %s; name the files of one"
                .formatted(
                    Storage.show(first.file().path()),
                    property.apply(first),
                    Storage.show(other.file().path()),
                    property.apply(other),
                    what));
      }
    }
  }

  private static String dateInName(Header header) {
    Matcher name = DATED_NAME.matcher(header.file().path().getName());
    return name.lookingAt() ? name.group(1).replace("-", "") : "";
  }

  private static Language languageOf(Storage storage, DumpFile first, SiteInfo site)
      throws IOException {
    if (!site.language().isBlank()) {
      return new Language(site.language());
    }
    if (first.format() == Format.FEVER || EnglishText.isEnglish(sample(storage, first))) {
      return Language.ENGLISH;
    }
    throw new InputException(
        Storage.show(first.path())
            + ": the dump does not state its language, and is not plainly English; name it, as in"
            + " --language da");
  }

  private static List<String> sample(Storage storage, DumpFile file) throws IOException {
    List<String> texts = new ArrayList<>();
    Split whole = new Split(file, 0, file.bytes());
    try (PageReader pages = new PageReader(storage, whole, SAMPLED_PAGE_CHARS)) {
      RawPage page;
      while (texts.size() < SAMPLED_PAGES && (page = pages.next()) != null) {
        texts.add(Objects.requireNonNullElse(page.text(), ""));
      }
    }
    return texts;
  }
}
