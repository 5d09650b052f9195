package io.corewarden.engine.policies;

import io.corewarden.api.Node;
import io.corewarden.api.Settings;
import java.util.List;
import java.util.regex.Pattern;

/** Names of nodes, in which * and ? are wildcards. They match whatever the case, and with any domain after them. */
public final class NodePatterns {

    private final List<Pattern> patterns;

    private NodePatterns(List<Pattern> patterns) {
        this.patterns = patterns;
    }

    /** Reads the section's key {@code nodes}. */
    public static NodePatterns read(Settings section) {
        List<String> names = section.texts("nodes", List.of());
        if (!names.stream().allMatch(name -> name.matches("[\\w.*?-]{1,255}"))) {
            throw section.invalid("nodes", "takes names, in which * and ? are wildcards. Write it like [n01, 'gpu*'].");
        }
        return new NodePatterns(names.stream().map(NodePatterns::glob).toList());
    }

    private static Pattern glob(String text) {
        String regex = text.replace(".", "\\.").replace("?", ".").replaceAll("\\*+", ".*");
        return Pattern.compile(regex + "(\\..*)?", Pattern.CASE_INSENSITIVE);
    }

    public boolean isEmpty() {
        return patterns.isEmpty();
    }

    public boolean match(Node node) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.matcher(node.name()).matches());
    }
}
