package dev.factmill.wiki.markup;

import dev.factmill.text.Language;
import java.io.Serializable;
import java.util.Map;

/**
 * What the renderer needs to know about a wiki.
 *
 * @param namespaces names by number, from the dump's siteinfo; may be empty, or in another language
 * @param capitalLinks whether titles start with a capital letter, whatever a link says
 */
public record Site(Language language, Map<Integer, String> namespaces, boolean capitalLinks)
    implements Serializable {
  public Site {
    namespaces = Map.copyOf(namespaces);
  }
}
