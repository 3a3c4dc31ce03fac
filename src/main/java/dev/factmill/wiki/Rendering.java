package dev.factmill.wiki;

import dev.factmill.base.Fingerprint;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.Format;
import dev.factmill.wiki.markup.Scope;
import dev.factmill.wiki.markup.Site;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;

/**
 * All that decides a page's rows, apart from the page itself.
 *
 * @param maxPageSize decides only whether it has any, so it is no part of the fingerprint
 */
record Rendering(Format format, Site site, Scope scope, int maxPageSize) implements Serializable {
  static Rendering of(Dump dump, Parser.Options options) {
    Site site = new Site(dump.language(), dump.site().namespaces(), dump.site().capitalLinks());
    return new Rendering(dump.format(), site, options.scope(), options.maxPageSize());
  }

  String fingerprint() {
    return Fingerprint.of(
        version(),
        format,
        site.language().code(),
        new TreeMap<>(site.namespaces()),
        site.capitalLinks(),
        scope);
  }

  /** Of what the tables hold for a given dump. */
  private int version() {
    return switch (format) {
      case MEDIAWIKI, JSONL -> 2;
      case FEVER -> 3;
    };
  }

  /** The tables whose rows for a page depend on no other page. */
  List<Table> tablesByPage() {
    return format == Format.JSONL
        ? List.of(Table.ABSTRACTS, Table.SENTENCES)
        : List.of(Table.ABSTRACTS, Table.SENTENCES, Table.LINKS);
  }
}
