package io.corewarden.api;

/** What one user ran on one node outside every job. */
public interface StrayLoad extends Load {

    String user();

    long uid();

    Node node();
}
