package dev.factmill.wiki;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.factmill.text.FeverText;
import dev.factmill.text.PageTitles;
import dev.factmill.wiki.Page.Link;
import dev.factmill.wiki.Page.Passage;
import dev.factmill.wiki.dump.Format;
import dev.factmill.wiki.dump.RawPage;
import dev.factmill.wiki.markup.Paragraph;
import dev.factmill.wiki.markup.Scope;
import dev.factmill.wiki.markup.Site;
import dev.factmill.wiki.markup.WikitextRenderer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Page} of what a dump holds, or counts why it has none. One for each task. */
final class PageMaker {
  private final Format format;
  private final Site site;
  private final WikitextRenderer renderer;
  private final Tally tally;

  PageMaker(Format format, Site site, Scope scope, Tally tally) {
    this.format = format;
    this.site = site;
    this.renderer = new WikitextRenderer(site, scope);
    this.tally = tally;
  }

  @Nullable Page make(RawPage raw) {
    tally.pages++;
    if (!inMainNamespace(raw)) {
      tally.otherNamespaces++;
      return null;
    }
    String text = raw.text();
    if (text == null) {
      tally.tooLarge++;
      return null;
    }
    Page page =
        switch (format) {
          case MEDIAWIKI -> ofWikitext(raw, text);
          case FEVER ->
              page(
                  raw,
                  FeverText.pageId(raw.title()),
                  null,
                  FeverLines.parse(text, renderer::normaliseTitle));
          case JSONL -> ofPlainText(raw, text);
        };
    if (page.title().isEmpty() || (page.redirect() == null && page.passages().isEmpty())) {
      tally.empty++;
      return null;
    }
    return page;
  }

  private boolean inMainNamespace(RawPage raw) {
    if (raw.namespace() != null) {
      return raw.namespace() == 0;
    }
    int colon = raw.title().indexOf(':');
    return colon < 1 || !site.namespaces().containsValue(raw.title().substring(0, colon));
  }

  private Page ofWikitext(RawPage raw, String wikitext) {
    String stated = renderer.normaliseTitle(Objects.requireNonNullElse(raw.redirect(), ""));
    String redirect = stated.isEmpty() ? renderer.redirectTarget(wikitext).orElse(null) : stated;
    List<Passage> passages = new ArrayList<>();
    if (redirect == null) {
      for (Paragraph paragraph : renderer.render(raw.title(), wikitext)) {
        List<Link> links = new ArrayList<>(paragraph.links().size());
        for (Paragraph.Link link : paragraph.links()) {
          String anchor = paragraph.text().substring(link.start(), link.end());
          links.add(new Link(link.start(), anchor, link.target()));
        }
        passages.add(new Passage(Passage.UNSPLIT, paragraph.text(), links));
      }
    }
    return page(raw, raw.title(), redirect, passages);
  }

  private static Page ofPlainText(RawPage raw, String text) {
    String title = raw.title().isBlank() ? PageTitles.generated(hash(text)) : raw.title();
    List<Passage> paragraphs =
        text.lines()
            .filter(line -> !line.isBlank())
            .map(line -> new Passage(Passage.UNSPLIT, line.strip(), List.of()))
            .toList();
    return page(raw, title, null, paragraphs);
  }

  private static Page page(
      RawPage raw, String title, @Nullable String redirect, List<Passage> passages) {
    long id = raw.id() == null ? hash(title) : raw.id();
    return new Page(title, id, raw.revisionId(), redirect, passages);
  }

  /** 63 bits, so that ids are never negative. */
  private static long hash(String text) {
    return MurmurHash3.hash128x64(text.getBytes(UTF_8))[0] >>> 1;
  }
}
