package io.corewarden.api;

import java.util.List;

/** Who holds how much of one pool of nodes. Each call adds an owner, and nothing need follow the last. */
public interface Standings {

    /**
     * Adds a user.
     *
     * @param guarantee the CPUs that are theirs if they want them
     * @param held the CPUs of their running jobs
     * @param suspended those of their suspended jobs
     */
    Standings user(String name, double weight, double guarantee, long held, long suspended);

    /** Adds a group whose active {@code members} share one guarantee. The figures are as for {@link #user}. */
    Standings group(String name, List<String> members, double weight, double guarantee, long held, long suspended);
}
