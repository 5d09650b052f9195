package io.corewarden.console.answer;

/** From best to worst. */
public enum Health implements Labelled {
    OK,
    WARNING,
    DOWN
}
