package dev.factmill.wiki.markup;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns wikitext into the prose that a reader sees. Not thread-safe: make one for each task. */
public final class WikitextRenderer {
  private final Scope scope;
  private final Titles titles;
  private final Templates templates;
  private final Variants variants;

  public WikitextRenderer(Site site, Scope scope) {
    this.scope = scope;
    this.titles = new Titles(site);
    this.templates = new Templates(site.language());
    this.variants = new Variants(site.language());
  }

  /** The paragraphs and list items of a page, in order; none for a redirect. */
  public List<Paragraph> render(String title, String wikitext) {
    List<Paragraph> paragraphs = new ArrayList<>();
    if (Redirects.target(wikitext).isPresent()) {
      return paragraphs;
    }
    Preprocessor page = new Preprocessor(title, wikitext, titles, templates, variants);
    do {
      for (String block : Blocks.of(page.nextSection())) {
        Inline inline = new Inline(block, titles);
        Tidier.tidy(inline.markedText(), inline.targets()).ifPresent(paragraphs::add);
      }
    } while (scope == Scope.ARTICLE && page.hasNextSection());
    return paragraphs;
  }

  /** The normalised title that a page redirects to, if it is a redirect. */
  public Optional<String> redirectTarget(String wikitext) {
    return Redirects.target(wikitext).map(titles::normalise).filter(title -> !title.isEmpty());
  }

  /** A title as link targets spell it: escapes decoded, spaces for underscores, no anchor. */
  public String normaliseTitle(String title) {
    return titles.normalise(title);
  }
}
