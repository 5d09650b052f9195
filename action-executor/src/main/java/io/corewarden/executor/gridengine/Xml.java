package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One element of a listing. A listing is streamed, so only one job, queue or host is a tree at any time. */
record Xml(String name, Map<String, String> attributes, String text, List<Xml> children) {

    private static final int MAX_DEPTH = 32;
    private static final int MAX_TEXT = 32_000;

    /**
     * Hands over each outermost element that has one of the {@code wanted} names.
     *
     * @return the name of the root
     */
    static String read(String document, Set<String> wanted, Consumer<Xml> each) throws SchedulerException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // Newer JDKs count each "&amp;" against these. With no DTD nothing can expand.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new CleanXml(document.stripLeading()));
            reader.nextTag();
            String root = reader.getLocalName();
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT && wanted.contains(reader.getLocalName())) {
                    each.accept(tree(reader, 0));
                }
            }
            return root;
        } catch (XMLStreamException e) {
            throw new SchedulerException(
                    "The XML is cut short or garbled: "
                            + String.valueOf(e.getMessage()).replace('\n', ' '),
                    e);
        }
    }

    List<Xml> all(String child) {
        return children.stream().filter(each -> each.name.equals(child)).toList();
    }

    /** Of the first child with that name; empty if there is none. */
    String text(String child) {
        for (Xml each : children) {
            if (each.name.equals(child)) {
                return each.text;
            }
        }
        return "";
    }

    String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }

    /** The texts of the children called {@code child}, by their {@code name} attributes and in their order. */
    Map<String, String> named(String child) {
        Map<String, String> values = new LinkedHashMap<>();
        all(child).forEach(each -> values.put(each.attribute("name"), each.text));
        return values;
    }

    private static Xml tree(XMLStreamReader reader, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("it is nested more than " + MAX_DEPTH + " deep");
        }
        String name = reader.getLocalName();
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        StringBuilder text = new StringBuilder();
        List<Xml> children = new ArrayList<>();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(tree(reader, depth + 1));
            } else if (reader.isCharacters()) {
                int room = MAX_TEXT - text.length();
                text.append(reader.getTextCharacters(), reader.getTextStart(), Math.min(room, reader.getTextLength()));
            }
        }
        // "%lt;" is how Grid Engine misspells the entity.
        return new Xml(name, attributes, text.toString().strip().replace("%lt;", "<"), children);
    }
}
