package dev.factmill.wiki.dump;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * What an export says about its wiki. A string is empty where it says nothing.
 *
 * @param database such as {@code enwiki}
 * @param base the address of the main page
 * @param capitalLinks whether titles always start with a capital
 */
public record SiteInfo(
    String language,
    String database,
    String base,
    Map<Integer, String> namespaces,
    boolean capitalLinks)
    implements Serializable {
  static final SiteInfo NONE = new SiteInfo("", "", "", Map.of(), true);

  private static final Pattern SCRIPT = Pattern.compile("https?://[^?#]*?/index\\.php");
  private static final Pattern SHORT_URL = Pattern.compile("(https?://[^?#]*?)/wiki/");
  private static final Pattern HOST = Pattern.compile("https?://[^/?#]+");

  /** Reads on from the root element. */
  static SiteInfo read(XMLStreamReader2 xml) throws XMLStreamException {
    String language = Objects.requireNonNullElse(xml.getAttributeValue(null, "xml:lang"), "");
    String database = "";
    String base = "";
    Map<Integer, String> namespaces = new TreeMap<>();
    boolean capitalLinks = true;
    if (Xml.nextChild(xml) && xml.getLocalName().equals("siteinfo")) {
      while (Xml.nextChild(xml)) {
        switch (xml.getLocalName()) {
          case "dbname" -> database = xml.getElementText().strip();
          case "base" -> base = xml.getElementText().strip();
          case "case" -> capitalLinks = !xml.getElementText().strip().equals("case-sensitive");
          case "namespaces" -> readNamespaces(xml, namespaces);
          default -> xml.skipElement();
        }
      }
    }
    return new SiteInfo(language, database, base, namespaces, capitalLinks);
  }

  /** The wiki's {@code index.php}: as the base shows it, or else where MediaWiki advises it. */
  public @Nullable String indexUrl() {
    Matcher script = SCRIPT.matcher(base);
    if (script.lookingAt()) {
      return script.group();
    }
    Matcher shortUrl = SHORT_URL.matcher(base);
    if (shortUrl.lookingAt()) {
      return shortUrl.group(1) + "/w/index.php";
    }
    Matcher host = HOST.matcher(base);
    return host.lookingAt() ? host.group() + "/index.php" : null;
  }

  private static void readNamespaces(XMLStreamReader2 xml, Map<Integer, String> namespaces)
      throws XMLStreamException {
    while (Xml.nextChild(xml)) {
      int key = xml.getAttributeInfo().findAttributeIndex(null, "key");
      if (key < 0) {
        throw new XMLStreamException("a namespace has no key");
      }
      namespaces.put(xml.getAttributeAsInt(key), xml.getElementText());
    }
  }
}
