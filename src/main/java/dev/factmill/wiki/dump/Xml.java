package dev.factmill.wiki.dump;

import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** Woodstox, which unlike the JDK's parser has no limit on the number of escapes in a document. */
final class Xml {
  private static final WstxInputFactory FACTORY = new WstxInputFactory();

  static {
    FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // The namespace differs between export versions, and a split does not see its declaration.
    FACTORY.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Lazy parsing would throw unchecked exceptions, and check skipped text less.
    FACTORY.setProperty(WstxInputFactory.P_LAZY_PARSING, false);
    FACTORY.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 1 << 16);
  }

  private Xml() {}

  /** A reader that stands on the root element. */
  static XMLStreamReader2 open(InputStream in) throws XMLStreamException {
    XMLStreamReader2 xml = (XMLStreamReader2) FACTORY.createXMLStreamReader(in);
    nextChild(xml);
    return xml;
  }

  /** Moves to the start of the next child, or else to the end of the parent. */
  static boolean nextChild(XMLStreamReader2 xml) throws XMLStreamException {
    int event;
    do {
      event = xml.next();
    } while (event != START_ELEMENT && event != END_ELEMENT && event != END_DOCUMENT);
    return event == START_ELEMENT;
  }
}
