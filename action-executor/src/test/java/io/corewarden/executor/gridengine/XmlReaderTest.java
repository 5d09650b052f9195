package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.executor.Streams;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlReaderTest {

    private static final List<String> LETTERS =
            List.of("a", " ", "<", ">", "&", "\"", "'", "%", "ü", "😀", "&lt;", "]]>");

    private final Random random = new Random(1);

    @Test
    void itReadsWhatTheJdkWritesHoweverThePipeCutsIt() throws Exception {
        for (int round = 0; round < 300; round++) {
            List<Xml> jobs = List.of(element("job", 3), element("job", 2));
            byte[] document = document(jobs).getBytes(UTF_8);

            assertThat(jobs(Streams.inPiecesOf(1 + round % 17, document))).isEqualTo(jobs);
        }
    }

    @Test
    void aDocumentThatIsCutAnywhereIsRefused() throws XMLStreamException {
        String whole = document(List.of(element("job", 3), element("job", 3)));

        for (int length = 0; length < whole.length(); length++) {
            String part = whole.substring(0, length);
            assertThatThrownBy(() -> jobs(part)).as(part).hasMessageContaining("cut short or garbled");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<all><job></jobs></all>",
                "<all><jobs></job></all>",
                "<all><job a=1/></all>",
                "<all/><all/>",
                "<all/>error: no answer",
                "error: no answer<all/>",
                "<!DOCTYPE all [<!ENTITY e 'x'>]><all/>"
            })
    void whatIsNotOneWholeDocumentIsRefused(String document) {
        assertThatThrownBy(() -> jobs(document)).hasMessageContaining("cut short or garbled");
    }

    @Test
    void anOwnersTextSpoilsNothing() throws Exception {
        String tooLong = "x".repeat(3 * XmlReader.MAX_TEXT_BYTES);

        assertThat(jobs("<all><job>a\u0001b &e; %lt;</job><job>" + tooLong + "</job><job>next</job></all>"))
                .extracting(Xml::text)
                .containsExactly("a?b ?e; <", tooLong.substring(0, XmlReader.MAX_TEXT_BYTES), "next");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<all>", "<all><job>"})
    void nestingHasALimit(String start) {
        assertThatThrownBy(() -> jobs(Streams.endless(part -> part == 0 ? start : "<in>")))
                .hasMessageContaining("nested more than 32 deep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"><part></part", " name='value'"})
    void oneElementHasALimit(String more) {
        assertThatThrownBy(() -> jobs(Streams.endless(part -> part == 0 ? "<all><job" : more)))
                .hasMessageContaining("larger than the limit of 16 MiB");
    }

    @Test
    void theLimitOfOneElementIsNotThatOfAll() throws Exception {
        String job = "<job>" + "x".repeat(XmlReader.MAX_TEXT_BYTES) + "</job>";
        int count = XmlReader.MAX_TREE_BYTES / XmlReader.MAX_TEXT_BYTES + 10;

        assertThat(jobs("<all>" + job.repeat(count) + "</all>").size()).isEqualTo(count);
    }

    private static List<Xml> jobs(String document) throws IOException, SchedulerException {
        return jobs(Streams.inPiecesOf(Integer.MAX_VALUE, document.getBytes(UTF_8)));
    }

    private static List<Xml> jobs(InputStream document) throws IOException, SchedulerException {
        List<Xml> jobs = new ArrayList<>();
        new XmlReader(document).forEach(Set.of("job"), jobs::add);
        return jobs;
    }

    private Xml element(String name, int depth) {
        List<String> attributes = random.nextBoolean() ? List.of() : List.of("name", text(), "x:y-z", text());
        List<Xml> children = Stream.generate(() -> element(random.nextBoolean() ? "job" : "JB_job.1", depth - 1))
                .limit(random.nextInt(depth + 1))
                .toList();
        return new Xml(name, attributes, children.isEmpty() ? text() : "", children);
    }

    private String text() {
        return random.ints(random.nextInt(6), 0, LETTERS.size())
                .mapToObj(LETTERS::get)
                .collect(Collectors.joining())
                .strip();
    }

    private static String document(List<Xml> jobs) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        out.writeStartDocument();
        write(new Xml("all", List.of(), "", List.of(new Xml("some", List.of(), "", jobs))), out);
        out.flush();
        return text.toString();
    }

    private static void write(Xml element, XMLStreamWriter out) throws XMLStreamException {
        boolean empty = element.text().isEmpty() && element.children().isEmpty();
        if (empty) {
            out.writeEmptyElement(element.name());
        } else {
            out.writeStartElement(element.name());
        }
        for (int index = 0; index < element.attributes().size(); index += 2) {
            out.writeAttribute(
                    element.attributes().get(index), element.attributes().get(index + 1));
        }
        out.writeCharacters(element.text() + "\n  ");
        for (Xml child : element.children()) {
            out.writeComment(" no <job> ");
            write(child, out);
        }
        if (!empty) {
            out.writeEndElement();
        }
    }
}
