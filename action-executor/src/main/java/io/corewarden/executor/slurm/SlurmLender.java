package io.corewarden.executor.slurm;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.JobStatus.Restraint;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.slurm.Marks.Party;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lends through a reservation. It keeps everybody off the victims' cores, lets the borrower alone in, and stands until
 * the victims run again. The borrower is taken out of it once it runs, or Slurm would end the job along with it.
 *
 * <p>Nothing is remembered here: each step starts from what Slurm shows.
 */
record SlurmLender(Client client, Suspender suspender, LoanCheck check, JobDetails details, LoanFences fences)
        implements Lender {

    private static final Logger LOG = System.getLogger(SlurmScheduler.class.getName());

    @Override
    public boolean fence(Deal deal) throws SchedulerException {
        NodeCores node = check.node(deal);
        if (fences.isSettling(node)) {
            return false;
        }
        SlurmJob borrower = check.borrower(deal, node.node());
        List<SlurmJob> victims = victims(deal);
        for (SlurmJob victim : victims) {
            check.victim(deal, victim);
        }
        Set<Integer> cores = coresFor(deal, node, borrower, victims);
        for (SlurmJob victim : victims) {
            enlist(deal, victim);
        }
        enlist(deal, borrower);
        return fences.raise(deal, node, cores);
    }

    @Override
    public void stop(Deal deal, String id) throws SchedulerException {
        SlurmJob job = party(deal, id).orElse(null);
        if (job == null) {
            return;
        }
        Restraint suspension = suspender.whose(job);
        if (suspension == Restraint.THEIRS) {
            throw new RefusedException("Somebody else has suspended job " + id + ".");
        }
        if (suspension == Restraint.OURS && rivals(deal, id).isEmpty()) {
            return;
        }
        if (!job.marks().isOfLoan(deal.loan().id()) || fences.standing(deal).isEmpty()) {
            throw new RefusedException("Job " + id + " is not suspended, since the loan's mark or fence is gone.");
        }
        suspender.announce(job);
        if (suspension == Restraint.OURS) {
            // Slurm sends no signal to a job that it takes to be suspended.
            client.scontrol("resume", id);
        }
        suspender.stop(job);
    }

    @Override
    public void admit(Deal deal) throws SchedulerException {
        SlurmJob borrower = client.job(deal.borrower()).orElse(null);
        if (borrower != null && borrower.job().state() == JobState.QUEUED) {
            Reservation fence =
                    fences.standing(deal).orElseThrow(() -> new RefusedException("The loan's fence is gone."));
            fences.openTo(fence, borrower.job().user());
            unlessEnded(borrower, "update", "JobId=" + borrower.id(), "Reservation=" + fence.name());
        }
    }

    @Override
    public void shut(Deal deal) throws SchedulerException {
        Reservation fence = fences.standing(deal).orElse(null);
        if (fence != null && !fence.isOnlyForRoot()) {
            fences.close(fence);
        }
        // While it was open, the borrower's owner could put other jobs in as well.
        String name = LoanFences.name(deal);
        for (SlurmJob job : Rows.jobs(client.squeue("--array", "--reservation=" + name), new ArrayList<>())) {
            if (job.reservation().equals(name)) {
                unlessEnded(job, "update", "JobId=" + job.id(), "Reservation=");
            }
        }
        SlurmJob borrower = client.job(deal.borrower()).orElse(null);
        if (borrower != null && borrower.stalled() && borrower.slurmState().equals("RESV_DEL_HOLD")) {
            // What Slurm does to a waiting job whose reservation runs out.
            client.scontrol("release", borrower.id());
        }
    }

    @Override
    public boolean hasRoomFor(Deal deal, String id) throws SchedulerException {
        SlurmJob job = party(deal, id).orElse(null);
        if (job == null || job.job().state() != JobState.SUSPENDED) {
            return true;
        }
        // While its prolog runs the borrower has its cores, though it is not yet listed on them.
        if (client.job(deal.borrower())
                .filter(borrower -> borrower.slurmState().equals("CONFIGURING"))
                .isPresent()) {
            return false;
        }
        for (SlurmJob rival : rivals(deal, id)) {
            if (suspender.overlap(job, rival)) {
                return false;
            }
        }
        if (fences.standing(deal).isEmpty()) {
            // Or a queued job could slip in before the resume, and one intruder could follow another for ever.
            try {
                renew(deal);
            } catch (SchedulerException e) {
                LOG.log(Level.WARNING, "Job " + id + " waits without a fence: " + e.getMessage());
            }
        }
        return suspender.intruder(job).isEmpty();
    }

    @Override
    public void resume(Deal deal, String id) throws SchedulerException {
        SlurmJob job = party(deal, id).orElse(null);
        if (job != null && suspender.whose(job) == Restraint.OURS) {
            unlessEnded(job, "resume", id);
            SlurmJob resumed = party(deal, id).orElse(null);
            if (resumed != null) {
                remark(resumed, suspender.settle(resumed));
            }
        }
    }

    @Override
    public void renew(Deal deal) throws SchedulerException {
        Reservation fence = fences.standing(deal).orElse(null);
        if (fence != null) {
            fences.extend(fence);
            if (fence.coresOn(deal.loan().node()).isEmpty()) {
                // It has the whole node, or Slurm has yet to show its cores, as just after a restart.
                return;
            }
        }
        List<SlurmJob> parties = new ArrayList<>(victims(deal));
        party(deal, deal.borrower()).ifPresent(parties::add);
        parties.removeIf(job -> job.job().state() != JobState.SUSPENDED && fence != null);
        NodeCores node = check.node(deal);
        Set<Integer> cores = node.of(parties, details);
        if (!cores.isEmpty()) {
            fences.raise(deal, node, cores);
        }
    }

    /** A job that is still suspended keeps that mark, and so is found and resumed like any other. */
    @Override
    public void clear(Deal deal) throws SchedulerException {
        shut(deal);
        for (SlurmJob job : client.markedJobs()) {
            if (!job.marks().isOfLoan(deal.loan().id())) {
                continue;
            }
            if (job.job().state() == JobState.OTHER && job.marks().suspension() != null) {
                throw new SchedulerException("Job " + job.id() + " is " + job.slurmState() + ", and may come back.");
            }
            remark(job, suspender.settle(job).withLoan(null));
        }
        fences.remove(deal);
    }

    @Override
    public List<Deal> marked() throws SchedulerException {
        Map<String, Deal> deals = new LinkedHashMap<>();
        fences.deals().forEach(deal -> deals.put(deal.loan().id(), deal));
        for (SlurmJob job : client.markedJobs()) {
            Party party = job.marks().loan();
            if (party == null || job.slurmState().equals("COMPLETING")) {
                continue;
            }
            Deal known = deals.get(party.loan());
            List<Subject> victims =
                    new ArrayList<>(known == null ? List.of() : known.loan().victims());
            if (party.victimRun() != null) {
                victims.add(new Subject(job.id(), party.victimRun(), job.job().user(), party.node()));
            }
            deals.put(party.loan(), new Deal(new Loan(party.loan(), party.node(), victims), party.borrower()));
        }
        return List.copyOf(deals.values());
    }

    /** All of the victims' cores, and as many idle ones as the borrower needs besides. */
    private Set<Integer> coresFor(Deal deal, NodeCores node, SlurmJob borrower, List<SlurmJob> victims)
            throws SchedulerException {
        Set<Integer> cores = new TreeSet<>(node.of(victims, details));
        Set<Integer> taken = fences.reservedByOthers(deal, node);
        int needed = node.coresFor(borrower.job().cpus());
        if (cores.size() < needed) {
            taken.addAll(node.of(client.jobsOn(node.name()), details));
            Set<Integer> fenced = fences.standing(deal)
                    .map(fence -> fence.coresOn(node.name()))
                    .orElse(Set.of());
            boolean chosen = !fenced.isEmpty() && fenced.containsAll(cores);
            for (int core = 0; core < node.cores() && cores.size() < needed; core++) {
                if (!taken.contains(core) && (!chosen || fenced.contains(core))) {
                    cores.add(core);
                }
            }
        }
        if (cores.size() < needed) {
            throw new RefusedException("Job " + borrower.id() + " needs " + needed + " cores, and the loan would free "
                    + cores.size() + " on " + node.name() + ".");
        }
        return cores;
    }

    private void enlist(Deal deal, SlurmJob job) throws SchedulerException {
        String run = job.id().equals(deal.borrower()) ? null : job.runId();
        remark(job, job.marks().withLoan(new Party(deal.loan().id(), deal.loan().node(), deal.borrower(), run)));
    }

    /** The victims whose runs have not ended. */
    private List<SlurmJob> victims(Deal deal) throws SchedulerException {
        return client.jobsOn(deal.loan().node()).stream()
                .filter(job -> isVictim(deal, job))
                .toList();
    }

    /** The running jobs on the other side of the loan. */
    private List<SlurmJob> rivals(Deal deal, String id) throws SchedulerException {
        List<SlurmJob> others = id.equals(deal.borrower())
                ? victims(deal)
                : party(deal, deal.borrower()).stream().toList();
        return others.stream()
                .filter(job -> job.job().state() == JobState.RUNNING)
                .toList();
    }

    /** A victim in the run that was lent, or the borrower while it has a run on the loan's node. */
    private Optional<SlurmJob> party(Deal deal, String id) throws SchedulerException {
        return client.job(id)
                .filter(job -> id.equals(deal.borrower())
                        ? job.nodes().contains(deal.loan().node())
                        : isVictim(deal, job));
    }

    private static boolean isVictim(Deal deal, SlurmJob job) {
        return deal.loan().victims().stream()
                .anyMatch(victim -> job.id().equals(victim.job()) && job.runId().equals(victim.run()));
    }

    private void remark(SlurmJob job, Marks marks) throws SchedulerException {
        if (!marks.equals(job.marks())) {
            unlessEnded(job, "update", "JobId=" + job.id(), "AdminComment=" + marks.adminComment());
        }
    }

    /** An scontrol whose failure does not matter if the job turns out to have ended. */
    private void unlessEnded(SlurmJob job, String... arguments) throws SchedulerException {
        try {
            client.scontrol(arguments);
        } catch (SchedulerException e) {
            if (client.job(job.id())
                    .filter(now -> !now.slurmState().equals("COMPLETING"))
                    .isPresent()) {
                throw e;
            }
        }
    }
}
