package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.JobRun;

/**
 * A running job on one host.
 *
 * @param cpus its grant there, which suspending it would free
 * @param held what it counts for in its owner's account, over all its nodes in the pool
 */
record Tenant(JobRun run, Account account, int cpus, int held) {}
