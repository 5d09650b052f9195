package io.corewarden.executor.gridengine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One element of a listing. A listing is streamed, so only one job, queue or host is a tree at any time.
 *
 * @param attributes names and values in turn
 */
record Xml(String name, List<String> attributes, String text, List<Xml> children) {

    List<Xml> all(String child) {
        List<Xml> found = new ArrayList<>();
        for (int index = 0; index < children.size(); index++) {
            if (children.get(index).name.equals(child)) {
                found.add(children.get(index));
            }
        }
        return found;
    }

    /** Of the first child with that name; empty if there is none. */
    String text(String child) {
        for (int index = 0; index < children.size(); index++) {
            if (children.get(index).name.equals(child)) {
                return children.get(index).text;
            }
        }
        return "";
    }

    String attribute(String key) {
        for (int index = 0; index < attributes.size(); index += 2) {
            if (attributes.get(index).equals(key)) {
                return attributes.get(index + 1);
            }
        }
        return "";
    }

    /** The texts of the children called {@code child}, by their {@code name} attributes and in their order. */
    Map<String, String> named(String child) {
        Map<String, String> values = new LinkedHashMap<>();
        all(child).forEach(each -> values.put(each.attribute("name"), each.text));
        return values;
    }
}
