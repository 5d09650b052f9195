package io.corewarden.executor.pbs;

import java.util.Map;
import java.util.TreeMap;

/** One job, vnode, queue or server of a listing, with its attributes as text. */
record Stanza(String name, Map<String, String> attributes) {
    /** Empty if it is not set. */
    String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    boolean isTrue(String attribute) {
        return get(attribute).equalsIgnoreCase("true");
    }

    /** The resources of an attribute such as {@code resources_available}, by name. */
    Map<String, String> resources(String attribute) {
        String prefix = attribute + ".";
        Map<String, String> resources = new TreeMap<>();
        attributes.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                resources.put(key.substring(prefix.length()), value);
            }
        });
        return resources;
    }
}
