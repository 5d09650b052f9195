package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads Grid Engine's XML as it comes. No XML parser will: users' text is in it with its control characters, so one job
 * could spoil the whole listing. Here those become {@code ?}, while the tags must match up to the end. It knows
 * elements, attributes and the five standard entities, and refuses a document type.
 */
final class XmlReader {

    static final int MAX_DEPTH = 32;

    /** Of a text, a value or a name. The rest of a longer one is dropped. */
    static final int MAX_TEXT_BYTES = 32_000;

    /** Of one job, queue or host, as it would lie in memory. */
    static final int MAX_TREE_BYTES = 16 << 20;

    private static final int BYTES_OF_A_STRING = 48;
    private static final int END = -1;

    @FunctionalInterface
    interface Parser<T> {
        T parse(XmlReader document) throws IOException, SchedulerException;
    }

    @FunctionalInterface
    interface Visitor {
        void visit(Xml element) throws SchedulerException;
    }

    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private final byte[] token = new byte[MAX_TEXT_BYTES];
    private int at;
    private int end;
    private long passed;
    private int treeBytes;
    private String root = "";

    XmlReader(InputStream stream) {
        this.stream = stream;
    }

    static <T> T parse(String document, Parser<T> parser) throws SchedulerException {
        try {
            return parser.parse(new XmlReader(new ByteArrayInputStream(document.getBytes(UTF_8))));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean isBlank() throws IOException {
        return skipBlanks() == END;
    }

    /** The name of the outermost element. */
    String root() throws IOException, SchedulerException {
        while (root.isEmpty()) {
            skipBlanks();
            expect('<');
            root = skipAside() ? "" : name();
        }
        return root;
    }

    /** Reads to the end, and hands over each outermost element below the root that has one of these names. */
    void forEach(Set<String> wanted, Visitor visitor) throws IOException, SchedulerException {
        search(root(), 0, wanted, visitor);
        while (!isBlank()) {
            expect('<');
            if (!skipAside()) {
                throw garbled("more follows its end");
            }
        }
    }

    private void search(String name, int depth, Set<String> wanted, Visitor visitor)
            throws IOException, SchedulerException {
        requireShallow(depth);
        treeBytes = 0;
        attributes();
        if (isEmptyElement()) {
            return;
        }
        for (textUpTo('<'); !closes(name); textUpTo('<')) {
            treeBytes = 0;
            if (!skipAside()) {
                String child = name();
                if (wanted.contains(child)) {
                    visitor.visit(tree(child, depth + 1));
                } else {
                    search(child, depth + 1, wanted, visitor);
                }
            }
        }
    }

    private Xml tree(String name, int depth) throws IOException, SchedulerException {
        requireShallow(depth);
        List<String> attributes = attributes();
        if (isEmptyElement()) {
            return new Xml(name, attributes, "", List.of());
        }
        String text = textUpTo('<');
        List<Xml> children = List.of();
        while (!closes(name)) {
            if (!skipAside()) {
                children = children.isEmpty() ? new ArrayList<>(16) : children;
                children.add(tree(name(), depth + 1));
            }
            String more = textUpTo('<');
            text = more.isEmpty() || text.length() > MAX_TEXT_BYTES ? text : text + more;
        }
        return new Xml(name, attributes, text, children);
    }

    private List<String> attributes() throws IOException, SchedulerException {
        List<String> attributes = List.of();
        for (int next = skipBlanks(); next != '>' && next != '/'; next = skipBlanks()) {
            attributes = attributes.isEmpty() ? new ArrayList<>(4) : attributes;
            attributes.add(name());
            skipBlanks();
            expect('=');
            char quote = skipBlanks() == '\'' ? '\'' : '"';
            expect(quote);
            attributes.add(textUpTo(quote));
        }
        return attributes;
    }

    private boolean isEmptyElement() throws IOException, SchedulerException {
        boolean empty = take('/');
        expect('>');
        return empty;
    }

    /** After a {@code <}. */
    private boolean closes(String name) throws IOException, SchedulerException {
        if (!take('/')) {
            return false;
        }
        for (int index = 0; index < name.length(); index++) {
            if (!take(name.charAt(index))) {
                throw garbled("an element is not closed");
            }
        }
        skipBlanks();
        expect('>');
        return true;
    }

    /** After a {@code <}, passes a declaration or a comment if one is there. */
    private boolean skipAside() throws IOException, SchedulerException {
        if (take('?')) {
            textUpTo('>');
            return true;
        }
        if (!take('!')) {
            return false;
        }
        expect('-');
        expect('-');
        boolean ended = false;
        while (!ended) {
            ended = textUpTo('>').endsWith("--");
        }
        return true;
    }

    private String name() throws IOException, SchedulerException {
        int length = 0;
        for (int next = peek(); isInName(next) && length < token.length; next = peek()) {
            token[length++] = buffer[at++];
        }
        if (length == 0 || peek() == END) {
            throw garbled("a name is missing");
        }
        count(length);
        return new String(token, 0, length, ISO_8859_1);
    }

    private static boolean isInName(int next) {
        return (next >= 'a' && next <= 'z')
                || (next >= 'A' && next <= 'Z')
                || (next >= '0' && next <= ':')
                || next == '_'
                || next == '-'
                || next == '.';
    }

    /** Without blanks around it. The delimiter is passed. */
    private String textUpTo(char delimiter) throws IOException, SchedulerException {
        int length = 0;
        boolean escaped = false;
        for (int next = skipBlanks(); next != delimiter; next = peek()) {
            if (next == END) {
                throw garbled("a text does not end");
            }
            escaped |= next == '&' || next == '%';
            if (length < token.length) {
                token[length++] = (byte) (next < ' ' && !isSpace(next) ? '?' : next);
            }
            at++;
        }
        at++;
        if (length == 0) {
            return "";
        }
        count(length);
        String text = new String(token, 0, length, UTF_8).strip();
        return escaped ? Entities.resolved(text) : text;
    }

    private void count(int length) throws SchedulerException {
        treeBytes += BYTES_OF_A_STRING + length;
        if (treeBytes > MAX_TREE_BYTES) {
            throw new SchedulerException(
                    "One job, queue or host in the XML is larger than the limit of " + (MAX_TREE_BYTES >> 20) + " MiB");
        }
    }

    private void requireShallow(int depth) throws SchedulerException {
        if (depth > MAX_DEPTH) {
            throw garbled("it is nested more than " + MAX_DEPTH + " deep");
        }
    }

    /** Shows the first byte after them. */
    private int skipBlanks() throws IOException {
        int next = peek();
        for (; isSpace(next); next = peek()) {
            at++;
        }
        return next;
    }

    private static boolean isSpace(int next) {
        return next == ' ' || next == '\n' || next == '\t' || next == '\r';
    }

    private void expect(char wanted) throws IOException, SchedulerException {
        if (!take(wanted)) {
            throw garbled("'" + wanted + "' is missing");
        }
    }

    private boolean take(char wanted) throws IOException {
        boolean there = peek() == wanted;
        at += there ? 1 : 0;
        return there;
    }

    private int peek() throws IOException {
        return at < end ? buffer[at] & 0xFF : fill();
    }

    private int fill() throws IOException {
        passed += end;
        at = 0;
        end = Math.max(0, stream.read(buffer));
        return end == 0 ? END : buffer[0] & 0xFF;
    }

    private SchedulerException garbled(String how) {
        return new SchedulerException("The XML is cut short or garbled: after " + (passed + at) + " bytes " + how);
    }
}
