package io.corewarden.api;

/** A finding being built. It counts once {@link #report()}, {@link #decline()} or {@link #unknown()} is called. */
public interface Finding {

    /** The reason: a sentence for a person, formatted as by {@link String#format} in the root locale. Required. */
    Finding because(String format, Object... arguments);

    /** What the owner can change. It goes into the notice. Like the reason, it is cut at 1,000 characters. */
    Finding advice(String format, Object... arguments);

    /**
     * A figure or limit behind the finding. It holds at most 200 values in all.
     *
     * @param value a number, string or boolean, or a list or string-keyed map of such values
     */
    Finding evidence(String name, Object value);

    /** Others suffer for it. A site can limit a step to such findings. */
    Finding harming();

    /** The subject is in breach. */
    void report();

    /**
     * The subject looks wrong, but the policy cannot be sure, and the reason says why. That is recorded, and
     * the time counts neither for the subject nor against it.
     */
    void decline();

    /** The subject cannot be judged for want of data. Like {@link #decline()}, but it needs no reason and nothing is recorded. */
    void unknown();
}
