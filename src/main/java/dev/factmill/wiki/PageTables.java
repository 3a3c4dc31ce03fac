package dev.factmill.wiki;

import dev.factmill.base.Progress;
import dev.factmill.text.Language;
import dev.factmill.text.SentenceSplitter;
import dev.factmill.text.Span;
import dev.factmill.wiki.Page.Link;
import dev.factmill.wiki.Page.Passage;
import dev.factmill.wiki.dump.Dump;
import dev.factmill.wiki.dump.Format;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.util.LongAccumulator;

/**
 * Writes pages to the four tables. Targets are still as written: see {@link Redirects}. Sentences
 * are split here, after the shuffle, so that all cores share that work even for one gzip file.
 */
final class PageTables implements AutoCloseable {
  record Result(List<Written> files, Tally tally) implements Serializable {}

  private final Tally tally = new Tally();
  private final SentenceSplitter splitter;
  private final TableWriter abstracts;
  private final TableWriter sentences;
  private final TableWriter links;
  private final TableWriter redirects;

  private PageTables(Workspace workspace, Language language) {
    splitter = SentenceSplitter.forLanguage(language);
    abstracts = workspace.writer(Table.ABSTRACTS);
    sentences = workspace.writer(Table.SENTENCES);
    links = workspace.writer(Table.LINKS);
    redirects = workspace.writer(Table.REDIRECTS);
  }

  /** One job, with no further shuffle. The result's tally includes that of the reading. */
  static Result write(PagesByTitle pages, Dump dump, int maxPageSize, Workspace workspace) {
    Language language = dump.language();
    Format format = dump.format();
    Result all = new Result(new ArrayList<>(), new Tally());
    all.tally.add(pages.tally());
    try (Progress progress = new Progress("Writing tables (pages)", pages.tally().kept())) {
      LongAccumulator done = progress.counter();
      List<Result> parts =
          pages.process(
              partition -> {
                try (PageTables tables = new PageTables(workspace, language)) {
                  return List.of(tables.writeAll(partition, format, maxPageSize, done)).iterator();
                }
              });
      for (Result part : parts) {
        all.files.addAll(part.files);
        all.tally.add(part.tally);
      }
    }
    return all;
  }

  @Override
  public void close() throws IOException {
    try (abstracts;
        sentences;
        links) {
      redirects.close();
    }
  }

  private Result writeAll(
      Iterator<Page> pages, Format format, int maxPageSize, LongAccumulator done)
      throws IOException {
    SameTitle group = null;
    while (pages.hasNext()) {
      Page page = pages.next();
      done.add(1);
      if (group != null && group.title().equals(page.title())) {
        group.add(page);
        continue;
      }
      if (group != null) {
        writePage(group.page());
      }
      group = new SameTitle(page, format, maxPageSize, tally);
    }
    if (group != null) {
      writePage(group.page());
    }
    List<Written> files = new ArrayList<>();
    for (TableWriter table : List.of(abstracts, sentences, links, redirects)) {
      files.addAll(table.finish());
    }
    return new Result(files, tally);
  }

  private void writePage(Page page) throws IOException {
    if (page.redirect() != null) {
      redirects.add(page.title(), page.redirect());
      tally.redirects++;
      return;
    }
    abstracts.add(page.id(), page.revisionId(), page.title(), page.text());
    tally.articles++;
    int line = 0;
    for (Passage passage : page.passages()) {
      // A stated number is kept unless it is taken, as in the later part of a joined page.
      line = writePassage(page.title(), Math.max(line, passage.line()), passage);
    }
  }

  /** Writes the passage's sentences and their links, and returns the next free line. */
  private int writePassage(String title, int firstLine, Passage passage) throws IOException {
    String text = passage.text();
    List<Span> spans =
        passage.line() == Passage.UNSPLIT
            ? splitter.split(text)
            : List.of(new Span(0, text.length()));
    int line = firstLine;
    int next = 0;
    for (Span span : spans) {
      sentences.add(title, line, span.of(text));
      while (next < passage.links().size() && passage.links().get(next).offset() < span.end()) {
        Link link = passage.links().get(next++);
        links.add(title, line, link.anchor(), link.target(), link.target());
      }
      line++;
    }
    tally.sentences += spans.size();
    return line;
  }
}
