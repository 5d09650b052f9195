package io.corewarden.console.pages.view;

import io.corewarden.console.answer.Labelled;

/** How a thing stands. Its label names a colour and, where it judges, an icon. */
public enum Tone implements Labelled {
    GOOD,
    WARN,
    BAD,
    INFO,
    PLAIN;

    public boolean alarming() {
        return this == WARN || this == BAD;
    }

    public boolean judged() {
        return alarming() || this == GOOD;
    }
}
