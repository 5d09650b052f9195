package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the listings that hold no text of a user's: those of vnodes, queues and the server. */
final class Stanzas {
    static final int MAX_STANZAS = 200_000;
    static final int MAX_ATTRIBUTES = 2_000;

    private Stanzas() {}

    /**
     * Gives each stanza as soon as it is read.
     *
     * @param title what stands before each name, such as {@code "Queue: "}
     */
    static void read(Lines lines, String title, Consumer<Stanza> reader) throws IOException, SchedulerException {
        Ending ending = new Ending();
        Stanza stanza = null;
        String open = null;
        boolean afterGap = true;
        int count = 0;
        for (Line line = lines.next(); line != null; line = lines.next()) {
            Attribute attribute = Attribute.of(line);
            ending.saw(line, attribute);
            if (afterGap && isTitle(line, title)) {
                if (stanza != null) {
                    reader.accept(stanza);
                }
                if (++count > MAX_STANZAS) {
                    throw new SchedulerException("it has more than the limit of " + MAX_STANZAS + " entries");
                }
                stanza = new Stanza(line.text(title.length(), line.length()), new HashMap<>());
                open = null;
            } else if (stanza != null) {
                open = add(stanza.attributes(), open, line, attribute);
            } else if (!line.isEmpty()) {
                throw Kind.unexpected(line.text());
            }
            afterGap = line.isEmpty();
        }
        if (stanza != null) {
            ending.check(lines, stanza.name());
            reader.accept(stanza);
        }
    }

    static boolean isTitle(Line line, String title) {
        return line.startsWith(title) && Names.isPlain(line.text(title.length(), line.length()));
    }

    /** Gives the attribute that a folded line would continue. Limits are listed one to a line, under one name. */
    private static @Nullable String add(
            Map<String, String> attributes, @Nullable String open, Line line, @Nullable Attribute attribute) {
        if (attribute == null) {
            if (open == null || !Attribute.isFold(line)) {
                return null;
            }
            append(attributes, open, Attribute.unfolded(line));
            return open;
        }
        String name = attribute.name();
        if (attributes.containsKey(name) && name.startsWith("max_")) {
            append(attributes, name, "," + attribute.value());
            return name;
        }
        return attributes.size() < MAX_ATTRIBUTES && attributes.putIfAbsent(name, attribute.value()) == null
                ? name
                : null;
    }

    private static void append(Map<String, String> attributes, String name, String more) {
        attributes.computeIfPresent(name, (same, value) -> value.length() < Lines.MAX_LENGTH ? value + more : value);
    }
}
