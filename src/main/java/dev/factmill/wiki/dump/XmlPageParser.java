package dev.factmill.wiki.dump;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Reads the pages of a MediaWiki export, each with its newest revision. */
final class XmlPageParser implements PageParser {
  private record Revision(String timestamp, @Nullable Long id, @Nullable String text) {}

  private static final Revision NO_REVISION = new Revision("", null, "");
  private static final Comparator<Revision> BY_AGE =
      Comparator.comparing(Revision::timestamp)
          .thenComparing(Revision::id, Comparator.nullsFirst(Comparator.naturalOrder()));

  private final XMLStreamReader2 xml;
  private final int maxPageSize;
  private char[] characters = new char[1 << 16];

  XmlPageParser(InputStream in, int maxPageSize) throws IOException {
    this.maxPageSize = maxPageSize;
    try {
      xml = Xml.open(in);
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public @Nullable RawPage next() throws IOException {
    try {
      while (Xml.nextChild(xml)) {
        if (xml.getLocalName().equals("page")) {
          return page();
        }
        xml.skipElement();
      }
      // Reads to the end of the input, where nothing may follow the root.
      Xml.nextChild(xml);
      return null;
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public long line() {
    return xml.getLocationInfo().getCurrentLocation().getLineNumber();
  }

  private RawPage page() throws XMLStreamException, BadPageException {
    String title = "";
    Integer namespace = null;
    Long id = null;
    String redirect = null;
    Revision newest = NO_REVISION;
    while (Xml.nextChild(xml)) {
      switch (xml.getLocalName()) {
        case "title" -> title = xml.getElementText().strip();
        case "ns" -> namespace = xml.getElementAsInt();
        case "id" -> id = xml.getElementAsLong();
        case "redirect" -> {
          redirect = xml.getAttributeValue(null, "title");
          xml.skipElement();
        }
        case "revision" -> {
          Revision revision = revision();
          newest = BY_AGE.compare(revision, newest) >= 0 ? revision : newest;
        }
        default -> xml.skipElement();
      }
    }
    if (title.isEmpty()) {
      throw new BadPageException("a page has no <title>");
    }
    return new RawPage(id, newest.id, title, namespace, redirect, newest.text);
  }

  private Revision revision() throws XMLStreamException, BadPageException {
    String timestamp = "";
    Long id = null;
    String text = "";
    boolean wikitext = true;
    while (Xml.nextChild(xml)) {
      switch (xml.getLocalName()) {
        case "id" -> id = xml.getElementAsLong();
        case "timestamp" -> timestamp = xml.getElementText();
        case "model" -> wikitext = xml.getElementText().strip().equals("wikitext");
        case "text" -> text = text();
        default -> xml.skipElement();
      }
    }
    return new Revision(timestamp, id, wikitext ? text : "");
  }

  /** The element's text, or null if that is over the limit, which memory then never exceeds. */
  private @Nullable String text() throws XMLStreamException, BadPageException {
    long length = 0;
    for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
      if (event == START_ELEMENT) {
        throw new BadPageException("<text> holds an unescaped <" + xml.getLocalName() + ">");
      }
      if (event == CHARACTERS || event == CDATA) {
        int count = xml.getTextLength();
        if (length + count <= maxPageSize) {
          if (length + count > characters.length) {
            characters = Arrays.copyOf(characters, (int) (2 * (length + count)));
          }
          xml.getTextCharacters(0, characters, (int) length, count);
        }
        length += count;
      }
    }
    return length > maxPageSize ? null : new String(characters, 0, (int) length);
  }
}
