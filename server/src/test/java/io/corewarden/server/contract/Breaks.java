package io.corewarden.server.contract;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a new version of a schema would break in programs written against the old one. */
final class Breaks {

    /** Whoever reads a record needs each promise kept. Whoever writes one needs no new demand made. */
    enum Party {
        READER,
        WRITER
    }

    private static final Set<String> NOTES =
            Set.of("title", "description", "default", "examples", "definitions", "$ref");
    private static final Set<String> NESTED = Set.of("properties", "items", "additionalProperties");
    private static final Set<String> SETS = Set.of("type", "enum");
    private static final Set<String> FLOORS = Set.of("minimum", "minLength", "minItems");
    private static final Set<String> CEILINGS = Set.of("maximum", "maxLength", "maxItems", "maxProperties");

    private final JsonNode oldFile;
    private final JsonNode newFile;
    private final Party party;
    private final List<String> found = new ArrayList<>();

    private Breaks(JsonNode oldFile, JsonNode newFile, Party party) {
        this.oldFile = oldFile;
        this.newFile = newFile;
        this.party = party;
    }

    static List<String> between(JsonNode oldFile, JsonNode newFile, Party party) {
        Breaks breaks = new Breaks(oldFile, newFile, party);
        breaks.compare("$", oldFile, newFile);
        return breaks.found;
    }

    private void compare(String path, JsonNode oldNode, JsonNode newNode) {
        JsonNode was = Schemas.resolve(oldFile, oldNode);
        JsonNode now = Schemas.resolve(newFile, newNode);
        Set<String> keywords = new LinkedHashSet<>();
        was.fieldNames().forEachRemaining(keywords::add);
        now.fieldNames().forEachRemaining(keywords::add);
        for (String keyword : keywords) {
            JsonNode before = was.path(keyword);
            JsonNode after = now.path(keyword);
            if (keyword.equals("properties")) {
                compareProperties(path, before, after);
            } else if (NESTED.contains(keyword) && before.isObject() && after.isObject()) {
                compare(path + "[]", before, after);
            } else if (!NOTES.contains(keyword) && !isSafe(keyword, before, after)) {
                found.add("%s: %s was %s, and is %s".formatted(path, keyword, shown(before), shown(after)));
            }
        }
    }

    private void compareProperties(String path, JsonNode before, JsonNode after) {
        before.properties().forEach(property -> {
            String name = path + "." + property.getKey();
            if (after.has(property.getKey())) {
                compare(name, property.getValue(), after.get(property.getKey()));
            } else {
                found.add(name + ": removed");
            }
        });
    }

    private boolean isSafe(String keyword, JsonNode before, JsonNode after) {
        return party == Party.READER ? admitsAllOf(keyword, before, after) : admitsAllOf(keyword, after, before);
    }

    /** A keyword that this does not know must stay as it is. */
    private static boolean admitsAllOf(String keyword, JsonNode wide, JsonNode narrow) {
        if (wide.isMissingNode() || wide.equals(narrow)) {
            return true;
        }
        if (keyword.equals("required")) {
            return members(narrow).containsAll(members(wide));
        }
        if (narrow.isMissingNode()) {
            return false;
        }
        if (SETS.contains(keyword)) {
            Set<String> admitted = members(wide);
            if (keyword.equals("type") && admitted.contains("number")) {
                admitted.add("integer");
            }
            return admitted.containsAll(members(narrow));
        }
        return (FLOORS.contains(keyword) && wide.asDouble() <= narrow.asDouble())
                || (CEILINGS.contains(keyword) && wide.asDouble() >= narrow.asDouble())
                || (keyword.equals("additionalProperties") && narrow.isBoolean() && !narrow.asBoolean());
    }

    private static Set<String> members(JsonNode node) {
        Set<String> members = new TreeSet<>();
        (node.isTextual() ? List.of(node) : node).forEach(member -> members.add(member.asText()));
        return members;
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "not set" : value.toString();
    }
}
