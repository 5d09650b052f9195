package io.corewarden.engine.settings;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** One YAML mapping, which remembers the keys it was asked for so that it can point out the others. */
final class YamlSection implements Settings {

    private final Source file;
    private final String path;
    private final int line;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();
    private final Map<String, List<YamlSection>> children = new LinkedHashMap<>();

    private YamlSection(Source file, String path, int line, @Nullable Node node) {
        this.file = file;
        this.path = path;
        this.line = line;
        if (node instanceof MappingNode mapping) {
            mapping.getValue().forEach(this::add);
        } else if (node != null && !isEmpty(node)) {
            throw error(lineOf(node), path, "expected keys and values here. Write each as 'key: value'.");
        }
    }

    static YamlSection root(Source file, @Nullable Node node) {
        return new YamlSection(file, "", 1, node);
    }

    private void add(NodeTuple entry) {
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
            throw error(lineOf(entry.getKeyNode()), path, "a key must be plain text. Write it as 'key: value'.");
        }
        NodeTuple earlier = entries.putIfAbsent(key.getValue(), entry);
        if (earlier != null) {
            throw error(
                    lineOf(key),
                    pathOf(key.getValue()),
                    "already set on line " + lineOf(earlier.getKeyNode()) + ". Keep one of them.");
        }
    }

    void rejectUnknownKeys() {
        for (String key : entries.keySet()) {
            if (!asked.contains(key)) {
                throw invalid(key, "unknown key. " + Spelling.hint(key, asked));
            }
        }
        children.values().forEach(sections -> sections.forEach(YamlSection::rejectUnknownKeys));
    }

    @Override
    public boolean has(String key) {
        return node(key) != null;
    }

    @Override
    public List<String> keys() {
        return List.copyOf(entries.keySet());
    }

    @Override
    public Optional<String> text(String key) {
        return value(key, Function.identity());
    }

    @Override
    public List<String> texts(String key, List<String> fallback) {
        return values(key, Function.identity(), fallback);
    }

    @Override
    public boolean flag(String key, boolean fallback) {
        return value(key, Values::flag).orElse(fallback);
    }

    @Override
    public int integer(String key, int fallback, int min, int max) {
        return value(key, text -> Values.integer(text, min, max)).orElse(fallback);
    }

    @Override
    public double number(String key, double fallback, double min, double max) {
        return value(key, text -> Values.number(text, min, max)).orElse(fallback);
    }

    @Override
    public Duration duration(String key, Duration fallback, Duration min, Duration max) {
        return value(key, text -> Values.within(Durations.parse(text), min, max, Durations::format))
                .orElse(fallback);
    }

    @Override
    public Optional<Instant> instant(String key) {
        return value(key, Values::instant);
    }

    @Override
    public <E extends Enum<E>> Optional<E> choice(String key, List<E> allowed) {
        return value(key, text -> Values.choice(text, allowed));
    }

    @Override
    public <E extends Enum<E>> List<E> choices(String key, List<E> allowed, List<E> fallback) {
        return values(key, text -> Values.choice(text, allowed), fallback);
    }

    @Override
    public Settings section(String key) {
        return children.computeIfAbsent(key, k -> List.of(new YamlSection(file, pathOf(k), lineOf(k), node(k))))
                .get(0);
    }

    /** A section whose reader checks its keys, and which shares nothing with this one that another thread could change. */
    YamlSection apart(String key) {
        return new YamlSection(file, pathOf(key), lineOf(key), node(key));
    }

    @Override
    public List<Settings> sections(String key) {
        return List.copyOf(children.computeIfAbsent(key, this::listOfSections));
    }

    private List<YamlSection> listOfSections(String key) {
        Node node = node(key);
        List<YamlSection> sections = new ArrayList<>();
        if (node instanceof SequenceNode list) {
            for (Node item : list.getValue()) {
                sections.add(new YamlSection(file, pathOf(key), lineOf(item), item));
            }
        } else if (node != null && !isEmpty(node)) {
            throw invalid(key, "expected a list. Begin each item with '- '.");
        }
        return sections;
    }

    @Override
    public InvalidSettingException invalid(String key, String problem) {
        return error(lineOf(key), pathOf(key), problem);
    }

    InvalidSettingException invalidAt(String key, int offset, String problem) {
        return node(key) instanceof ScalarNode scalar
                ? new InvalidSettingException(file.place(scalar, offset) + ": " + pathOf(key) + ": " + problem)
                : invalid(key, problem);
    }

    private <T> Optional<T> value(String key, Function<String, T> reader) {
        Node node = node(key);
        return node == null ? Optional.empty() : Optional.of(read(key, node, reader));
    }

    private <T> List<T> values(String key, Function<String, T> reader, List<T> fallback) {
        Node node = node(key);
        if (node == null) {
            return fallback;
        }
        List<Node> items = node instanceof SequenceNode list ? list.getValue() : List.of(node);
        return items.stream().map(item -> read(key, item, reader)).toList();
    }

    private <T> T read(String key, Node node, Function<String, T> reader) {
        if (!(node instanceof ScalarNode scalar)) {
            throw invalid(key, "expected one value, not a list or a section. Write it as '" + key + ": value'.");
        }
        if (file.isTagged(scalar)) {
            throw invalid(key, "YAML drops a '!' at the start of a value. Put the whole value in quotes.");
        }
        if (isEmpty(scalar)) {
            throw invalid(key, "has no value. Give it one, or remove the line.");
        }
        try {
            return reader.apply(scalar.getValue());
        } catch (IllegalArgumentException e) {
            throw error(lineOf(node), pathOf(key), e.getMessage() + ".");
        }
    }

    private @Nullable Node node(String key) {
        asked.add(key);
        NodeTuple entry = entries.get(key);
        return entry == null ? null : entry.getValueNode();
    }

    private String pathOf(String key) {
        return (path.isEmpty() ? "" : path + ".") + Text.printable(key, 80);
    }

    private int lineOf(String key) {
        NodeTuple entry = entries.get(key);
        return entry == null ? line : lineOf(entry.getKeyNode());
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    private static boolean isEmpty(Node node) {
        return node.getTag().equals(Tag.NULL);
    }

    private InvalidSettingException error(int at, String key, String problem) {
        return new InvalidSettingException(file.name() + ":" + at + ": " + (key.isEmpty() ? "" : key + ": ") + problem);
    }
}
