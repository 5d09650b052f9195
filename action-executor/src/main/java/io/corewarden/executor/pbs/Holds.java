package io.corewarden.executor.pbs;

import io.corewarden.executor.pbs.Mark.Held;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.List;

/** Operator's holds, which an owner cannot lift. A queued job has no node, so ours are marked on the server. */
record Holds(Client client, Cluster cluster) {
    Restraint whose(PbsJob job) throws SchedulerException {
        if (job.holds().isEmpty()) {
            return job.letter() == 'H' ? Restraint.THEIRS : Restraint.NONE;
        }
        return job.holds().contains("o") && marked().contains(job.id()) ? Restraint.OURS : Restraint.THEIRS;
    }

    void hold(String job) throws SchedulerException {
        if (Names.isSubjob(job)) {
            throw new RefusedException("PBS holds only whole arrays, never one subjob.");
        }
        write(read().with(new Held(job)).requireWritable("the server"));
        client.change("qhold", "-h", "o", job);
    }

    void release(String job) throws SchedulerException {
        client.change("qrls", "-h", "o", job);
    }

    List<String> marked() throws SchedulerException {
        return read().all(Held.class).stream().map(Held::job).toList();
    }

    /** Takes the job's mark off, unless it still has the hold. */
    void unmark(String id) throws SchedulerException {
        if (marked().contains(id)
                && cluster.job(id).filter(job -> job.holds().contains("o")).isEmpty()) {
            write(read().without(new Held(id)::equals));
        }
    }

    private Comment read() throws SchedulerException {
        return Comment.parse(cluster.server().get("comment"));
    }

    private void write(Comment comment) throws SchedulerException {
        client.qmgr(comment.text().isEmpty() ? "unset server comment" : "set server comment = " + comment.quoted());
    }
}
