package io.corewarden.executor.gridengine;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.Lender;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loans on Grid Engine, where a suspended job keeps its slots. So the host's limits are raised for the seconds that
 * the borrower needs to start, behind a fence: a forced complex whose value only the borrower asks for. Once the
 * limits are back the host is overfull, which keeps the victims' slots theirs with no fence at all.
 *
 * <p>Every change is written to the host's {@link Note} before it is made, and undone from there.
 */
final class GridEngineLender implements Lender {

    private static final Logger LOG = System.getLogger(GridEngineScheduler.class.getName());

    private final Client client;
    private final Setup setup;
    private final SecureRandom random = new SecureRandom();

    private volatile Claims journal = (job, run) -> false;

    GridEngineLender(Client client) {
        this.client = client;
        this.setup = new Setup(client);
    }

    @Override
    public void consult(Claims claims) {
        journal = claims;
    }

    /** The notes decide. Replacing a host's {@code complex_values} wipes them, and then the journal does. */
    boolean hasStopped(String job, Row row) throws SchedulerException {
        List<Note> about = new Notes(client, row.place().host())
                .all().stream().filter(note -> isParty(note.deal(), job, row)).toList();
        return about.isEmpty()
                ? journal.has(job, row.run())
                : about.stream().anyMatch(note -> note.hasStopped(job, row.run()));
    }

    @Override
    public boolean fence(Deal deal) throws SchedulerException {
        setup.require("lend CPUs");
        JobId id = JobId.of(deal.borrower());
        List<ExecHost> hosts = ExecHost.ask(client);
        ExecHost host = ExecHost.find(hosts, deal.loan().node())
                .orElseThrow(() -> new RefusedException(
                        "Grid Engine has no host " + deal.loan().node() + "."));
        Optional<Note> earlier = Notes.about(deal, notesOn(host));
        if (earlier.isEmpty() && hosts.stream().anyMatch(each -> isInTheWay(each, host, id))) {
            return false;
        }
        Qstat listing = Qstat.ask(client);
        Row job = listing.find(id)
                .filter(row -> row.state() == JobState.QUEUED)
                .orElseThrow(() -> new RefusedException("The borrower is no longer queued."));
        if (!Resources.isPlain(job.requests())) {
            throw new RefusedException("The borrower's requests cannot be handed back to Grid Engine as they are.");
        }
        Borrower borrower = new Borrower(client, id);
        Note note = earlier.isPresent()
                ? earlier.get()
                : new Note(deal, Set.of(), Optional.of(plan(deal, host, listing, job, borrower)));
        Window window = note.window().orElseThrow(() -> new RefusedException("The loan's window has been shut."));
        new Notes(client, host.name()).writeWithFence(note, window);
        borrower.tag(job, window);
        return true;
    }

    @Override
    public void stop(Deal deal, String job) throws SchedulerException {
        Optional<Row> found = Qstat.ask(client).find(JobId.of(job)).filter(row -> isParty(deal, job, row));
        if (found.isEmpty()) {
            return;
        }
        Row row = found.get();
        Notes notes = new Notes(client, row.place().host());
        Note note = Notes.about(deal, notes.all())
                .orElseThrow(() -> new RefusedException("The loan's note is gone from its host."));
        if (!note.hasStopped(job, row.run())) {
            if (row.isSuspended()) {
                throw new RefusedException("Somebody else has suspended job " + job + ".");
            }
            notes.write(note.stopping(job, row.run()));
        }
        if (row.has("s")) {
            // Without force, a job that is thought to be suspended gets no second signal.
            client.change("qmod", "-f", "-sj", job);
        } else {
            client.change("qmod", "-sj", job);
        }
    }

    @Override
    public void admit(Deal deal) throws SchedulerException {
        Qstat listing = Qstat.ask(client);
        Optional<Row> waiting = listing.find(JobId.of(deal.borrower())).filter(row -> row.instance() == null);
        if (waiting.isEmpty()) {
            return;
        }
        Row job = waiting.get();
        ExecHost host = host(deal).orElseThrow(() -> new RefusedException("The loan's host is gone."));
        Note note = Notes.about(deal, notesOn(host))
                .filter(found -> found.window().isPresent())
                .orElseThrow(() -> new RefusedException("The loan's fence is gone from its host."));
        Window window = note.window().orElseThrow();
        // A job may have come in just ahead of the fence, or an owner may have resumed a victim.
        if (running(listing, host) + job.slots() > window.cpus()) {
            throw new RefusedException("The borrower would overfill " + host.name() + ".");
        }
        Instance where = new Instance(window.queue(), host.name());
        Limits limits = new Limits(client, where);
        if (window.changes().isEmpty()) {
            window = window.with(limits.plan(host, job.slots()));
            new Notes(client, host.name()).write(note.with(Optional.of(window)));
        }
        QuotaSets quotas = new QuotaSets(client, deal.loan().id());
        quotas.lift(quotas.inTheWay(job, where), host.name(), host.used() + job.slots());
        limits.raise(window.changes());
        client.change("qconf", "-tsm");
    }

    /** A tag that will not come off the borrower must not keep the victims suspended. {@link #tend} tries again. */
    @Override
    public void shut(Deal deal) throws SchedulerException {
        Optional<SchedulerException> stillTagged = shutWindow(deal);
        if (stillTagged.isPresent()) {
            LOG.log(
                    Level.WARNING,
                    "Job " + deal.borrower() + " keeps the loan's token for now: "
                            + stillTagged.get().getMessage());
        }
    }

    @Override
    public void tend(Deal deal) throws SchedulerException {
        Optional<SchedulerException> stillTagged = shutWindow(deal);
        if (stillTagged.isPresent()) {
            throw stillTagged.get();
        }
    }

    /**
     * The limits come down before the fence does, so that the host never looks free to other jobs.
     *
     * @return why the borrower is still tagged; the note then keeps the window, though the host is as it was
     */
    private Optional<SchedulerException> shutWindow(Deal deal) throws SchedulerException {
        ExecHost host = host(deal).orElse(null);
        Note note = host == null ? null : Notes.about(deal, notesOn(host)).orElse(null);
        if (host == null || note == null || note.window().isEmpty()) {
            return Optional.empty();
        }
        Window window = note.window().get();
        Notes notes = new Notes(client, host.name());
        new Limits(client, new Instance(window.queue(), host.name())).restore(window.changes());
        new QuotaSets(client, deal.loan().id()).restore();
        notes.unfence();
        try {
            new Borrower(client, JobId.of(deal.borrower())).untag(window);
        } catch (SchedulerException e) {
            return Optional.of(e);
        }
        notes.write(note.with(Optional.empty()));
        return Optional.empty();
    }

    @Override
    public boolean hasRoomFor(Deal deal, String job) throws SchedulerException {
        ExecHost host = host(deal).orElse(null);
        if (host == null) {
            return true;
        }
        List<Note> notes = notesOn(host);
        // Inside a window the host looks free, though the room is promised.
        if (notes.stream().anyMatch(note -> note.window().isPresent()) && new Notes(client, host.name()).isFenced()) {
            return false;
        }
        Qstat listing = Qstat.ask(client);
        JobId id = JobId.of(job);
        int slots = listing.on(host.name()).stream()
                .filter(row -> row.lists(id) && row.isSuspended())
                .mapToInt(Row::slots)
                .sum();
        if (slots == 0 || running(listing, host) + slots <= host.cpus(Quota.all(client))) {
            return true;
        }
        // With no borrower left a victim only takes back its own slots, even on a host that an admin has shrunk.
        boolean borrowed = job.equals(deal.borrower());
        for (Deal open :
                Stream.concat(Stream.of(deal), notes.stream().map(Note::deal)).toList()) {
            borrowed |= listing.find(JobId.of(open.borrower()))
                    .filter(row -> row.isOn(host.name()) && !row.isSuspended())
                    .isPresent();
        }
        return !borrowed;
    }

    @Override
    public void resume(Deal deal, String job) throws SchedulerException {
        ExecHost host = host(deal).orElse(null);
        if (host == null) {
            return;
        }
        Note note = Notes.about(deal, notesOn(host)).orElse(null);
        JobId id = JobId.of(job);
        if (isStoppedBy(note, id)) {
            client.change("qmod", "-usj", job);
            if (isStoppedBy(note, id)) {
                throw new SchedulerException("Job " + job + " is still suspended.");
            }
        }
        if (note != null) {
            new Notes(client, host.name()).write(note.resumed(job));
        }
    }

    @Override
    public void clear(Deal deal) throws SchedulerException {
        tend(deal);
        Optional<ExecHost> host = host(deal);
        if (host.isPresent()) {
            new Notes(client, host.get().name()).remove(deal);
        }
    }

    @Override
    public List<Deal> marked() throws SchedulerException {
        return ExecHost.ask(client).stream()
                .flatMap(host -> notesOn(host).stream())
                .map(Note::deal)
                .toList();
    }

    /** Checks all that can be checked before anything is changed. */
    private Window plan(Deal deal, ExecHost host, Qstat listing, Row job, Borrower borrower) throws SchedulerException {
        List<Row> victims = new ArrayList<>();
        for (Subject victim : deal.loan().victims()) {
            JobId id = JobId.of(String.valueOf(victim.job()));
            ListedJob listed = ListedJob.of(listing, id);
            if (!listed.rows().isEmpty() && listed.spansHosts()) {
                throw new RefusedException("Grid Engine cannot stop all of job " + id.text() + ", which spans hosts.");
            }
            listed.rows().stream()
                    .filter(row -> row.isOn(host.name()) && !row.isSuspended())
                    .forEach(victims::add);
        }
        int cpus = host.cpus(Quota.all(client));
        int freed = victims.stream().mapToInt(Row::slots).sum();
        if (running(listing, host) - freed + job.slots() > cpus) {
            throw new RefusedException("The borrower would not fit on " + host.name() + " in the victims' place.");
        }
        Instance where = queueFor(job, host, victims, borrower);
        new QuotaSets(client, deal.loan().id()).inTheWay(job, where);
        return new Window(
                String.valueOf(1 + random.nextInt(999_999_999)),
                where.queue(),
                cpus,
                Resources.list(job.requests()),
                borrower.otherWaitingTasks(listing),
                Map.of());
    }

    /** The victims' own queue is tried first. */
    private static Instance queueFor(Row job, ExecHost host, List<Row> victims, Borrower borrower)
            throws SchedulerException {
        List<String> theirs = victims.stream().map(row -> row.place().queue()).toList();
        List<Instance> open = host.queues().stream()
                .filter(Slots::takesJobs)
                .map(Slots::instance)
                .sorted(Comparator.comparing(instance -> !theirs.contains(instance.queue())))
                .toList();
        String objection = "no queue is open there";
        for (Instance instance : open) {
            Optional<String> against = borrower.objectionTo(job, instance);
            if (against.isEmpty()) {
                return instance;
            }
            objection = against.get();
        }
        throw new RefusedException("The borrower cannot run on " + host.name() + ": " + objection);
    }

    /** A host has one fence, and an array has one list of requests. */
    private static boolean isInTheWay(ExecHost other, ExecHost host, JobId borrower) {
        return notesOn(other).stream()
                .filter(note -> note.window().isPresent())
                .anyMatch(note -> other.name().equals(host.name())
                        || note.deal().borrower().replaceFirst("\\..*", "").equals(borrower.number()));
    }

    /** The borrower on the loan's host, or a victim in the very run that the loan names. */
    private static boolean isParty(Deal deal, String job, Row row) {
        return row.isOn(deal.loan().node())
                && (job.equals(deal.borrower())
                        || deal.loan().victims().stream()
                                .anyMatch(victim ->
                                        job.equals(victim.job()) && row.run().equals(victim.run())));
    }

    private boolean isStoppedBy(@Nullable Note note, JobId id) throws SchedulerException {
        return Qstat.ask(client)
                .find(id)
                .filter(row -> row.has("s") && !row.has("d"))
                .filter(row -> note == null ? journal.has(id.text(), row.run()) : note.hasStopped(id.text(), row.run()))
                .isPresent();
    }

    private static int running(Qstat listing, ExecHost host) {
        return listing.on(host.name()).stream()
                .filter(row -> !row.isSuspended())
                .mapToInt(Row::slots)
                .sum();
    }

    private Optional<ExecHost> host(Deal deal) throws SchedulerException {
        return ExecHost.find(ExecHost.ask(client), deal.loan().node());
    }

    private static List<Note> notesOn(ExecHost host) {
        return Note.parseAll(host.name(), host.note());
    }
}
