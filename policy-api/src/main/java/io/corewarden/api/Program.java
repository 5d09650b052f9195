package io.corewarden.api;

/** The active processes that share a name, such as an MPI program's ranks. */
public interface Program {

    /** The kernel's short name for them. Users choose it, so it may hold anything. */
    String name();

    /** The busiest of them. */
    int pid();

    /** The most that were active at once. */
    int processes();

    /** The most threads that any one of them had. */
    int threads();

    double usedCpus();

    double demandCpus();
}
