package io.corewarden.agent.attribution;

/**
 * A process whose job is to be named.
 *
 * @param status the text of its status file
 * @param parent the verdict on its parent
 * @param earlier the last verdict on itself
 */
record Subject(int pid, String name, int uid, long startTicks, String status, Verdict parent, Verdict earlier) {}
