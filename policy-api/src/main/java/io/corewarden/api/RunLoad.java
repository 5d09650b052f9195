package io.corewarden.api;

/** What one run did on one node. */
public interface RunLoad extends Load {

    JobRun run();

    Node node();

    /** Its grant on this node, in hardware threads unless the site counts cores. */
    double grantedCpus();

    /** The peak of its processes' resident memory, summed. */
    long memoryBytes();
}
