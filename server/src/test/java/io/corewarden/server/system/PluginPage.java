package io.corewarden.server.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code docs/plugins.md}, as somebody who copies from it sees it. */
record PluginPage(String text) {

    static final Path CHECKOUT = Path.of(System.getProperty("corewarden.root"));

    static PluginPage read() throws IOException {
        return new PluginPage(Files.readString(CHECKOUT.resolve("docs/plugins.md")));
    }

    /** The blocks that have a file's path above them. */
    Map<String, String> files() {
        return Pattern.compile("(?ms)^`([^`\n]+)`:\n\n```\\w+\n(.*?)^```")
                .matcher(text)
                .results()
                .collect(Collectors.toMap(file -> file.group(1), file -> file.group(2)));
    }

    List<String> blocks(String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
