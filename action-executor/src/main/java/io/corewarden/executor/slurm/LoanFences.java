package io.corewarden.executor.slurm;

import io.corewarden.bus.decision.Loan;
import io.corewarden.executor.scheduler.Lender.Deal;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The reservation that keeps a loan's cores from other jobs, so that the rest of the node goes on working.
 *
 * <p>Slurm cannot be told which cores to reserve: it takes the lowest that no reservation has. So short-lived
 * <i>pads</i> cover the cores to step over. That order is observed and not promised, so a fence counts only once Slurm
 * shows its cores, and gives way to one of the whole node if they are wrong.
 */
record LoanFences(Client client, Clock clock) {

    static final String PREFIX = "corewarden-loan-";

    /** How long the executor may be down before a fence lapses. */
    private static final Duration LENGTH = Duration.ofHours(2);

    /** For when another reservation begins sooner than that. */
    private static final Duration SHORT_LENGTH = Duration.ofMinutes(10);

    private static final Duration PAD_LENGTH = Duration.ofMinutes(1);

    /** Slurm shows a new reservation's cores within about 5 s. */
    private static final Duration CORES_SHOWN_WITHIN = Duration.ofSeconds(20);

    private static final int MAX_PADS = 64;
    private static final Pattern NAME = Pattern.compile(PREFIX + "([a-z0-9]{1,32})-([\\d_]+)(-pad\\d+)?");
    private static final Logger LOG = System.getLogger(SlurmScheduler.class.getName());

    @FunctionalInterface
    private interface Booking {
        void book(Duration length) throws SchedulerException;
    }

    static String name(Deal deal) {
        return PREFIX + deal.loan().id() + "-" + deal.borrower();
    }

    /** The loans that have a fence or a pad. Their victims are not known here. */
    List<Deal> deals() throws SchedulerException {
        List<Deal> deals = new ArrayList<>();
        for (Reservation reservation : Reservation.all(client)) {
            Matcher name = NAME.matcher(reservation.name());
            if (name.matches()) {
                deals.add(new Deal(new Loan(name.group(1), reservation.nodes(), List.of()), name.group(2)));
            }
        }
        return deals;
    }

    /** Empty also once it has run out. */
    Optional<Reservation> standing(Deal deal) throws SchedulerException {
        return Reservation.all(client).stream()
                .filter(reservation -> reservation.name().equals(name(deal)) && !hasEnded(reservation))
                .findFirst();
    }

    /** Whether a fence on the node has yet to show its cores. One built meanwhile would land on the wrong ones. */
    boolean isSettling(NodeCores node) throws SchedulerException {
        return on(node).stream()
                .anyMatch(fence -> fence.name().startsWith(PREFIX)
                        && !fence.takesAllOf(node)
                        && fence.coresOn(node.name()).isEmpty()
                        && fence.start().plus(CORES_SHOWN_WITHIN).isAfter(clock.instant()));
    }

    /** The cores that other loans and the site have reserved. */
    Set<Integer> reservedByOthers(Deal deal, NodeCores node) throws SchedulerException {
        Set<Integer> reserved = new HashSet<>();
        for (Reservation other : on(node)) {
            if (!belongsTo(deal, other)) {
                Set<Integer> cores = other.coresOn(node.name());
                if (cores.isEmpty()) {
                    throw new RefusedException("The reservation " + other.name() + " has all of " + node.name() + ".");
                }
                reserved.addAll(cores);
            }
        }
        return reserved;
    }

    /** Takes the next step towards a fence around these cores, and says whether Slurm now shows one. */
    boolean raise(Deal deal, NodeCores node, Set<Integer> cores) throws SchedulerException {
        Reservation fence = standing(deal).orElse(null);
        if (fence != null
                && (fence.takesAllOf(node) || fence.coresOn(node.name()).containsAll(cores))) {
            remove(deal, false);
            return true;
        }
        if (isSettling(node)) {
            return false;
        }
        Set<Integer> reserved = reservedByOthers(deal, node);
        if (!Collections.disjoint(reserved, cores)) {
            throw new RefusedException("Another reservation has some of the loan's cores on " + node.name() + ".");
        }
        remove(deal, true);
        if (fence != null) {
            LOG.log(Level.WARNING, name(deal) + " missed the cores " + cores);
        } else if (cores.size() < node.cores()) {
            try {
                steer(deal, node, Stretch.upTo(cores, reserved), cores.size());
                return false;
            } catch (SchedulerException e) {
                LOG.log(Level.WARNING, name(deal) + " cannot have single cores: " + e.getMessage());
                remove(deal, true);
            }
        }
        if (!reserved.isEmpty()) {
            // Slurm would allow it, and then refuse every change to the other reservation.
            throw new RefusedException("The loan's cores on " + node.name()
                    + " could not be fenced alone, and other reservations have part of the node.");
        }
        try {
            forAsLongAsPossible(length -> create(name(deal), node, length, List.of()));
        } catch (SchedulerException e) {
            throw new RefusedException(node.name() + " cannot be fenced: " + e.getMessage());
        }
        return standing(deal).isPresent();
    }

    /** Does nothing while most of its length is left, since each change is a row in the site's accounting. */
    void extend(Reservation fence) throws SchedulerException {
        if (fence.end().isBefore(clock.instant().plus(LENGTH.minus(SHORT_LENGTH)))) {
            Duration age = Duration.between(fence.start(), clock.instant());
            forAsLongAsPossible(length -> {
                if (fence.end().isBefore(clock.instant().plus(length))) {
                    update(fence, "Duration=" + (age.plus(length).toMinutes() + 1));
                }
            });
        }
    }

    void openTo(Reservation fence, String user) throws SchedulerException {
        update(fence, "Users=" + user);
    }

    /** A reservation made on top of the fence freezes it. It then admits only jobs that ask for it by name. */
    void close(Reservation fence) throws SchedulerException {
        try {
            openTo(fence, "root");
        } catch (SchedulerException e) {
            if (!isOverlap(e)) {
                throw e;
            }
            LOG.log(Level.WARNING, fence.name() + " stays open to the borrower's owner: " + e.getMessage());
        }
    }

    void remove(Deal deal) throws SchedulerException {
        remove(deal, true);
    }

    private void remove(Deal deal, boolean fenceToo) throws SchedulerException {
        for (Reservation reservation : Reservation.all(client)) {
            if (belongsTo(deal, reservation) && (fenceToo || !reservation.name().equals(name(deal)))) {
                delete(reservation.name());
            }
        }
    }

    /** Pads every stretch but the last, then swaps the wanted ones for the fence. */
    private void steer(Deal deal, NodeCores node, List<Stretch> stretches, int cores) throws SchedulerException {
        List<Stretch> padded = stretches.subList(0, stretches.size() - 1);
        if (padded.size() > MAX_PADS) {
            throw new SchedulerException("its cores are too scattered");
        }
        for (int i = 0; i < padded.size(); i++) {
            create(
                    name(deal) + "-pad" + i,
                    node,
                    PAD_LENGTH,
                    part(node, padded.get(i).cores()));
        }
        for (int i = 0; i < padded.size(); i++) {
            if (padded.get(i).wanted()) {
                delete(name(deal) + "-pad" + i);
            }
        }
        forAsLongAsPossible(length -> create(name(deal), node, length, part(node, cores)));
        remove(deal, false);
    }

    /** Without a partition Slurm would look for the cores in the default one. */
    private static List<String> part(NodeCores node, int cores) {
        List<String> options = new ArrayList<>(List.of("CoreCnt=" + cores));
        node.node().queues().stream().limit(1).forEach(partition -> options.add("PartitionName=" + partition));
        return options;
    }

    private static void forAsLongAsPossible(Booking booking) throws SchedulerException {
        try {
            booking.book(LENGTH);
        } catch (SchedulerException e) {
            if (!isOverlap(e)) {
                throw e;
            }
            booking.book(SHORT_LENGTH);
        }
    }

    private static boolean isOverlap(SchedulerException e) {
        return e.getMessage().contains("overlaps") || e.getMessage().contains("nodes are busy");
    }

    private void create(String name, NodeCores node, Duration length, List<String> options) throws SchedulerException {
        List<String> arguments = new ArrayList<>(List.of(
                "create",
                "reservation",
                "ReservationName=" + name,
                "Nodes=" + node.name(),
                "Users=root",
                "StartTime=now",
                "Duration=" + length.toMinutes(),
                "Flags=IGNORE_JOBS"));
        arguments.addAll(options);
        client.scontrol(arguments.toArray(String[]::new));
    }

    private void update(Reservation fence, String setting) throws SchedulerException {
        client.scontrol("update", "ReservationName=" + fence.name(), setting);
    }

    private void delete(String name) throws SchedulerException {
        client.scontrol("delete", "ReservationName=" + name);
    }

    /** Those in force. Ours start at once, even if the controller's clock is ahead. */
    private List<Reservation> on(NodeCores node) throws SchedulerException {
        return Reservation.all(client).stream()
                .filter(reservation -> reservation.isOn(node.name()) && !hasEnded(reservation))
                .filter(reservation -> reservation.name().startsWith(PREFIX)
                        || !reservation.start().isAfter(clock.instant()))
                .toList();
    }

    private boolean hasEnded(Reservation reservation) {
        return !reservation.end().isAfter(clock.instant());
    }

    private static boolean belongsTo(Deal deal, Reservation reservation) {
        return reservation.name().equals(name(deal)) || reservation.name().startsWith(name(deal) + "-pad");
    }
}
