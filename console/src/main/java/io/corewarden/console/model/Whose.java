package io.corewarden.console.model;

import io.corewarden.bus.decision.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows a question to one user's things, or with null leaves it open. Only {@link OwnJobsOnly} narrows. */
record Whose(@Nullable String user) {
    static final Whose ANYBODYS = new Whose(null);

    boolean includes(@Nullable String owner) {
        return user == null || user.equals(owner);
    }

    boolean includesAny(Subject first, List<Subject> others) {
        return includes(first.user()) || others.stream().anyMatch(other -> includes(other.user()));
    }
}
