package io.corewarden.bus.decision;

import java.util.List;

/**
 * The terms of a loan. The borrower is the subject of the decision to lend.
 *
 * @param id up to 32 lower-case letters and digits, so that it can go into any scheduler's marks
 * @param node as the scheduler spells it
 * @param victims the runs to suspend, each with its job, run and user
 */
public record Loan(String id, String node, List<Subject> victims) {

    public static final int MAX_VICTIMS = 256;

    public Loan {
        if (!id.matches("[a-z0-9]{1,32}")) {
            throw new IllegalArgumentException("a loan's id is 1 to 32 lower-case letters and digits");
        }
        if (victims.size() > MAX_VICTIMS || victims.stream().anyMatch(v -> v.job() == null || v.run() == null)) {
            throw new IllegalArgumentException("a loan has at most " + MAX_VICTIMS + " victims, each a job and a run");
        }
        victims = List.copyOf(victims);
    }
}
