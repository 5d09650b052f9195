package io.corewarden.server.cli;

/** Marks a command that starts Quarkus, and so has a log. For any other, logging is off. */
interface RunsServices {}
