package io.corewarden.console.ask;

import io.corewarden.console.answer.Labelled;

/** Who asks. The name is recorded with what an operator does; for the role {@code user} it is their account. */
public record Asker(String name, Role role) {
    public enum Role implements Labelled {
        /** Sees everything, and steers. */
        OPERATOR,
        /** Sees everything. */
        VIEWER,
        /** Sees their own jobs. */
        USER
    }

    public boolean maySteer() {
        return role == Role.OPERATOR;
    }

    public boolean seesAll() {
        return role != Role.USER;
    }
}
