package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Part of a select statement: so many sets of resources, each of which must be on one host. */
record Chunk(int count, Map<String, String> resources) {
    /** {@code 2:ncpus=4:mem=1gb+ncpus=1}. */
    static List<Chunk> parse(String select) {
        List<Chunk> chunks = new ArrayList<>();
        for (String chunk : split(select, '+')) {
            List<String> words = split(chunk, ':');
            boolean counted = !words.get(0).contains("=");
            chunks.add(new Chunk(
                    counted ? Values.count("select", words.get(0)) : 1,
                    resources(words.subList(counted ? 1 : 0, words.size()))));
        }
        return chunks;
    }

    static Map<String, String> resources(List<String> words) {
        Map<String, String> resources = new LinkedHashMap<>();
        for (String word : words) {
            int equals = word.indexOf('=');
            if (equals >= 0) {
                resources.putIfAbsent(word.substring(0, equals), word.substring(equals + 1));
            }
        }
        return resources;
    }

    /** A quoted value may hold the separator. */
    static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if ((c == '"' || c == '\'') && i > 0 && text.charAt(i - 1) == '=') {
                quote = c;
            } else if (c == separator) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** With what the queue and the server put into every chunk that does not say otherwise. */
    Chunk withDefaults(Map<String, String> defaults) {
        Map<String, String> all = new LinkedHashMap<>(resources);
        defaults.forEach(all::putIfAbsent);
        return new Chunk(count, all);
    }

    /** Of one set. */
    int cpus() {
        return Values.count("ncpus", resources.getOrDefault("ncpus", "1"));
    }

    /** Of one set. */
    long memoryBytes() {
        return Values.bytes("mem", resources.getOrDefault("mem", "0"));
    }
}
