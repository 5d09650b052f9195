package io.corewarden.executor.gridengine;

import java.io.Reader;
import java.util.List;

/**
 * Grid Engine's XML, made fit for a parser. Users' text reaches it with its control characters, so that one job
 * could spoil the whole listing. Each character that may not stand where it does becomes a {@code ?}.
 */
final class CleanXml extends Reader {

    private static final List<String> ENTITIES = List.of("&amp;", "&lt;", "&gt;", "&quot;", "&apos;");
    private static final char NO_QUOTE = 0;

    private final String text;
    private int at;
    private boolean inTag;
    private char quote = NO_QUOTE;

    CleanXml(String text) {
        this.text = text;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
        int count = Math.min(length, text.length() - at);
        for (int i = 0; i < count; i++, at++) {
            char next = text.charAt(at);
            buffer[offset + i] = isAllowed(next) ? next : '?';
            follow(next);
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() {}

    private boolean isAllowed(char c) {
        return switch (c) {
            case '\t', '\n', '\r' -> true;
            case '<' -> !inTag;
            case '>' -> inTag || !text.startsWith("]]", at - 2);
            case '&' -> ENTITIES.stream().anyMatch(entity -> text.startsWith(entity, at));
            default -> c >= ' ' && c < 0xFFFE;
        };
    }

    private void follow(char c) {
        if (!inTag) {
            inTag = c == '<';
        } else if (quote != NO_QUOTE) {
            quote = c == quote ? NO_QUOTE : quote;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else {
            inTag = c != '>';
        }
    }
}
