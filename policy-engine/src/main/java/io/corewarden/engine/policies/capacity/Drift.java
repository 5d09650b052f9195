package io.corewarden.engine.policies.capacity;

/**
 * One way in which a node's count is wrong. Nodes with equal drifts are alike.
 *
 * @param whole the threads that it has, or for {@link Cause#CPUS_FELL} what it advertised; 0 if only known to be too few
 * @param usable those of them that jobs can reach
 * @param setByNode whether a program on the node overwrites the count
 * @param returned whether it came back after a repair
 */
record Drift(Cause cause, int advertised, int whole, int usable, boolean setByNode, boolean returned) {

    String code() {
        return returned ? "drift-returned" : cause.label();
    }

    /** Such as {@code cores-counted/1-of-2}. */
    String group() {
        return cause.label() + "/" + advertised + "-of-" + (whole == 0 ? "fewer" : whole)
                + (usable == whole ? "" : "/" + usable + "-usable")
                + (setByNode ? "/hook" : "")
                + (returned ? "/returned" : "");
    }

    /** The CPUs that one such node has and does not give. */
    int lost() {
        return Math.max(0, whole - Math.min(advertised, usable));
    }

    /** Those that it promises and cannot give; 0 if that is not known. */
    int over() {
        return whole == 0 ? 0 : Math.max(0, advertised - usable);
    }

    boolean isMendable() {
        return cause.liesInTheCount() && usable > 0 && !returned;
    }
}
