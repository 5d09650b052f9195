package io.corewarden.simulator.faults;

import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.faults.Host.Lent;
import java.util.List;
import java.util.function.Consumer;

/** Lends as Slurm does: the fence stands until the victims run again, and a job is resumed whether it has room or not. */
record FaultyLender(World world, Life life) implements Lender {

    @Override
    public boolean fence(Deal deal) throws SchedulerException {
        life.mayEnd("before a fence");
        world.commands.beforeFencing(deal);
        world.controller.query(life, "checking a loan");
        Host host = hostOf(deal);
        if (host.vanished || host.fenced) {
            throw new RefusedException(host.name + " cannot be fenced.");
        }
        int kept = world.cluster.cpusOn(
                host,
                job -> job.suspension != Restraint.OURS
                        && deal.loan().victims().stream().noneMatch(victim -> job.id.equals(victim.job())));
        if (kept + job(deal.borrower()).cpus > Host.CPUS) {
            throw new RefusedException("The victims do not make room.");
        }
        if (host.loans.values().stream().anyMatch(other -> other.opening && !other.deal.equals(deal))) {
            return false;
        }
        command("fence", deal, () -> {
            if (!host.vanished) {
                host.loans.putIfAbsent(deal.loan().id(), new Lent(deal));
            }
        });
        return host.loans.containsKey(deal.loan().id());
    }

    @Override
    public void stop(Deal deal, String id) throws SchedulerException {
        life.mayEnd("before a command");
        TrueJob job = job(id);
        world.commands.beforeStopping(deal, job);
        if (!hostOf(deal).loans.containsKey(deal.loan().id())) {
            throw new RefusedException("The loan's mark is gone.");
        }
        Runnable effect = FaultyScheduler.inThisRun(job, () -> {
            if (job.suspension != Restraint.THEIRS) {
                job.suspendedFor = deal;
                job.suspendedUntil = world.now() + Site.START_TIMEOUT_MILLIS;
                world.cluster.suspend(job, Restraint.OURS);
            }
        });
        Runnable before = () -> {
            job.loanMark = deal.loan().id();
            if (job.suspension == Restraint.OURS) {
                // A job that is shown as suspended gets no second signal.
                world.cluster.resume(job);
            }
        };
        world.controller.command(life, "stop " + job, "job " + id, before, effect);
    }

    @Override
    public void admit(Deal deal) throws SchedulerException {
        change("admit", deal, loan -> {
            loan.admitted = true;
            if (world.chance(0.5)) {
                world.cluster.dispatch();
            }
        });
    }

    @Override
    public void shut(Deal deal) throws SchedulerException {
        change("shut", deal, loan -> {
            loan.admitted = false;
            loan.opening = false;
        });
    }

    @Override
    public boolean hasRoomFor(Deal deal, String id) throws SchedulerException {
        world.controller.query(life, "asking about room");
        TrueJob job = job(id);
        return job.suspension != Restraint.OURS || world.cluster.hasRoomFor(job);
    }

    /** Like the real ones it looks once more, since other calls have come between. */
    @Override
    public void resume(Deal deal, String id) throws SchedulerException {
        life.mayEnd("before a command");
        TrueJob job = job(id);
        if (job.shownSuspension() == Restraint.OURS) {
            world.commands.beforeHandingBack(job);
            world.controller.command(life, "resume " + job, "job " + id, FaultyScheduler.inThisRun(job, () -> {
                if (job.suspension == Restraint.OURS) {
                    world.cluster.resume(job);
                }
            }));
        }
    }

    @Override
    public void renew(Deal deal) throws SchedulerException {
        change("renew", deal, loan -> loan.fenced = true);
    }

    @Override
    public void clear(Deal deal) throws SchedulerException {
        String id = deal.loan().id();
        change("clear", deal, loan -> {
            hostOf(deal).loans.remove(id);
            for (TrueJob job : world.cluster.jobs(job -> id.equals(job.loanMark))) {
                job.loanMark = null;
                job.suspensionMark |= job.suspension == Restraint.OURS;
            }
        });
    }

    @Override
    public List<Deal> marked() throws SchedulerException {
        world.controller.query(life, "asking for loans' marks");
        return world.cluster.hosts.values().stream()
                .flatMap(host -> host.loans.values().stream())
                .map(loan -> loan.deal)
                .toList();
    }

    private void change(String verb, Deal deal, Consumer<Lent> effect) throws SchedulerException {
        life.mayEnd("before a command");
        command(verb, deal, () -> {
            Lent loan = hostOf(deal).loans.get(deal.loan().id());
            if (loan != null) {
                effect.accept(loan);
            }
        });
    }

    private void command(String verb, Deal deal, Runnable effect) throws SchedulerException {
        String loan = "loan " + Order.shortId(deal.loan().id());
        world.controller.command(life, verb + " " + loan, loan, effect);
    }

    private Host hostOf(Deal deal) {
        return world.cluster.hosts.get(deal.loan().node());
    }

    private TrueJob job(String id) {
        return world.cluster.everyJob.get(id);
    }
}
