package io.corewarden.engine.settings;

import io.corewarden.api.InvalidSettingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Refuses YAML that is too much to hold or to walk, before its tree is built. A file's size says little: two bytes make
 * a value of hundreds, and an alias stands for any number of them.
 */
final class BoundedYaml extends ParserImpl {

    static final int MAX_DEPTH = 20;
    static final int MAX_VALUES = 100_000;

    /** A long text counts as one value for each so many characters. */
    private static final int CHARACTERS_PER_VALUE = 100;

    /** The size of an anchor whose list or section has not ended. */
    private static final int OPEN = -1;

    private record Opened(@Nullable String anchor, int valuesBefore) {}

    private final String name;
    private final Deque<Opened> open = new ArrayDeque<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private int values;

    BoundedYaml(String name, String text, LoaderOptions options) {
        super(new StreamReader(text), options);
        this.name = name;
    }

    @Override
    public Event getEvent() {
        Event event = super.getEvent();
        if (event instanceof ScalarEvent scalar) {
            int size = 1 + scalar.getValue().length() / CHARACTERS_PER_VALUE;
            remember(scalar.getAnchor(), size);
            values += size;
        } else if (event instanceof CollectionStartEvent start) {
            open.push(new Opened(start.getAnchor(), values++));
            remember(start.getAnchor(), OPEN);
        } else if (event instanceof CollectionEndEvent) {
            Opened ended = open.pop();
            // An anchor of the same name inside it has taken its place.
            if (ended.anchor() != null) {
                sizes.replace(ended.anchor(), OPEN, values - ended.valuesBefore());
            }
        } else if (event instanceof AliasEvent alias) {
            int size = sizes.getOrDefault(alias.getAnchor(), 1);
            require(size != OPEN, event, "this alias is inside what it stands for. Write the settings out.");
            values += size;
        }
        require(open.size() <= MAX_DEPTH, event, "nested more than 20 deep. Check the indentation and brackets.");
        require(
                values <= MAX_VALUES,
                event,
                "more than 100,000 keys and values, with each alias counted as all it stands for. Shorten the file.");
        return event;
    }

    private void remember(@Nullable String anchor, int size) {
        if (anchor != null) {
            sizes.put(anchor, size);
        }
    }

    private void require(boolean holds, Event at, String otherwise) {
        if (!holds) {
            throw new InvalidSettingException(name + ":" + (at.getStartMark().getLine() + 1) + ": " + otherwise);
        }
    }
}
