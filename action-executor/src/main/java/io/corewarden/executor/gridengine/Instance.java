package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;

/** A queue on one host: {@code all.q@node01}. */
record Instance(String queue, String host) {

    static Instance parse(String name) {
        int at = name.indexOf('@');
        if (at <= 0 || at == name.length() - 1) {
            throw new IllegalArgumentException("'" + Text.printable(name, 80) + "' is no queue on a host");
        }
        return new Instance(name.substring(0, at), name.substring(at + 1));
    }

    boolean isOn(String other) {
        return NodeNames.canonical(host).equals(NodeNames.canonical(other));
    }

    String text() {
        return queue + "@" + host;
    }
}
