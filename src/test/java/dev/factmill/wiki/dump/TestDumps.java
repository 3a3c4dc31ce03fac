package dev.factmill.wiki.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.factmill.base.Json;
import dev.factmill.store.Storage;
import dev.factmill.text.Language;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.text.StringEscapeUtils;

/** Writes small dumps, and reads them without Spark. */
public final class TestDumps {
  public static final Storage STORAGE = new Storage();

  private TestDumps() {}

  public static String header(String language) {
    return """
    <mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="LL">
      <siteinfo>
        <dbname>LLwiki</dbname>
        <base>https://LL.wikipedia.org/wiki/Main_Page</base>
        <case>first-letter</case>
        <namespaces><namespace key="0" /><namespace key="1">Talk</namespace></namespaces>
      </siteinfo>
    """
        .replace("LL", language);
  }

  public static String export(String language, String... pages) {
    return header(language) + String.join("", pages) + "</mediawiki>\n";
  }

  /** An article whose revision is its id plus 1000. */
  public static String page(int id, String title, String wikitext) {
    return """
      <page>
        <title>%s</title><ns>0</ns><id>%d</id>
        <revision><id>%d</id><contributor><id>7</id></contributor><text>%s</text></revision>
      </page>
    """
        .formatted(title, id, id + 1000, StringEscapeUtils.escapeXml10(wikitext));
  }

  /** One line of JSON, from names and values in turn. */
  public static String json(String... fields) {
    var record = Json.MAPPER.createObjectNode();
    for (int i = 0; i < fields.length; i += 2) {
      record.put(fields[i], fields[i + 1]);
    }
    return record + "\n";
  }

  /** One stream, in blocks of 100 kB. */
  public static byte[] bzip2(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(packed, 1)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  public static byte[] bzip2(String plain) throws IOException {
    return bzip2(plain.getBytes(UTF_8));
  }

  /** A stream for every so many bytes, which cuts through pages and characters. */
  static byte[] multistream(byte[] plain, int streamBytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (int at = 0; at < plain.length; at += streamBytes) {
      packed.write(bzip2(Arrays.copyOfRange(plain, at, Math.min(plain.length, at + streamBytes))));
    }
    return packed.toByteArray();
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  public static Dump open(Path path) throws IOException {
    return Dump.open(STORAGE, path.toString(), Optional.empty());
  }

  public static Dump open(Path path, Language language) throws IOException {
    return Dump.open(STORAGE, path.toString(), Optional.of(language));
  }

  /** Reads a file as the tasks of a parse would. */
  static List<RawPage> read(Path file, long splitBytes) throws IOException {
    List<RawPage> pages = new ArrayList<>();
    List<Coverage> coverage = new ArrayList<>();
    for (Split split : open(file, Language.ENGLISH).splits(splitBytes)) {
      try (PageReader reader = new PageReader(STORAGE, split, 2 << 20)) {
        for (RawPage page = reader.next(); page != null; page = reader.next()) {
          pages.add(page);
        }
        coverage.add(reader.coverage());
      }
    }
    Coverage.requireTiling(coverage);
    return pages;
  }

  static List<RawPage> read(Path file) throws IOException {
    return read(file, Long.MAX_VALUE);
  }
}
