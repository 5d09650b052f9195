package io.corewarden.server.bus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.text.Text;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * The one place for an executor in a cluster, which is its membership of the group that reads the decisions. The
 * journal's lock keeps out a second executor with the same data directory; this keeps out one with another.
 */
public final class ExecutorSeat {

    /** How long Kafka keeps the place of an executor that has fallen silent. */
    public static final Duration KEPT_FOR = Duration.ofSeconds(10);

    private static final Logger LOG = System.getLogger(ExecutorSeat.class.getName());
    private static final Duration PATIENCE = KEPT_FOR.multipliedBy(2);
    private static final Duration GLANCE = Duration.ofSeconds(10);
    private static final String NAME_FORM = "executor-[0-9a-f-]{36}";

    private final Path nameFile;
    private final String machine;
    private final Duration patience;
    private @Nullable String occupant;

    /** For the executor that holds the lock on this journal. */
    public ExecutorSeat(Path journal) {
        this(journal, Host.machineName().orElse(""), PATIENCE);
    }

    ExecutorSeat(Path journal, String machine, Duration patience) {
        this.nameFile = journal.resolve("member");
        this.machine = machine;
        this.patience = patience;
    }

    /**
     * This executor's name in the group. It outlasts a restart, but a copy of the journal or of the whole machine has
     * another, since Kafka would give it the place of the original.
     */
    public String occupant() {
        if (occupant == null) {
            String origin = storedName().orElseGet(this::newName) + " " + machine + " " + nameFile.toAbsolutePath();
            occupant = "executor-" + UUID.nameUUIDFromBytes(origin.getBytes(UTF_8));
        }
        return occupant;
    }

    /** Passes if the bus does not say within moments, since jobs may be waiting to be resumed. */
    public void requireFreeIfKnown(Site site, Consumer<String> onWait) {
        Optional<String> rival;
        try {
            BusAddress bus = Bus.address(site);
            Bus.requireListening(bus, "");
            rival = lastingRival(bus, GLANCE, onWait);
        } catch (BusException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            LOG.log(Level.DEBUG, "The bus does not tell whether another executor runs", e);
            return;
        }
        rival.ifPresent(ExecutorSeat::refuse);
    }

    /**
     * Waits for the place of an executor that has just died.
     *
     * @throws BusException if another one is alive
     */
    public void requireFree(BusAddress bus, Consumer<String> onWait) {
        lastingRival(bus, BusAdmin.ANSWER_TIME, onWait).ifPresent(ExecutorSeat::refuse);
    }

    /** Its address. */
    private Optional<String> lastingRival(BusAddress bus, Duration answerTime, Consumer<String> onWait) {
        try (BusAdmin admin = BusAdmin.open(bus, answerTime)) {
            Optional<String> rival = rival(bus, admin);
            Deadline deadline = Deadline.after(patience);
            while (rival.isPresent() && deadline.pauseForRetry()) {
                onWait.accept("another executor, at " + rival.get() + ", was alive a moment ago.");
                rival = rival(bus, admin);
            }
            return rival;
        }
    }

    private Optional<String> rival(BusAddress bus, BusAdmin admin) {
        return members(Topic.prefix(bus.cluster()) + "executor", admin).stream()
                .filter(member -> !member.groupInstanceId().equals(Optional.of(occupant())))
                .map(member -> Text.printable(member.host().replaceFirst("^/", ""), 100))
                .findFirst();
    }

    private static Collection<MemberDescription> members(String group, BusAdmin admin) {
        try {
            return admin
                    .ask(kafka -> kafka.describeConsumerGroups(List.of(group)).all())
                    .values()
                    .stream()
                    .flatMap(description -> description.members().stream())
                    .toList();
        } catch (BusException e) {
            if (Failures.isCausedBy(e, GroupIdNotFoundException.class)) {
                return List.of();
            }
            throw e;
        }
    }

    private static void refuse(String address) {
        throw new BusException("another executor, at " + address + ", serves this cluster. A cluster has one: stop"
                + " that one first, or take executor out of this server's --roles.");
    }

    private Optional<String> storedName() {
        try (InputStream in = Files.newInputStream(nameFile)) {
            return Optional.of(new String(in.readNBytes(100), ISO_8859_1).strip())
                    .filter(name -> name.matches(NAME_FORM));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private String newName() {
        String name = "executor-" + UUID.randomUUID();
        try {
            Files.writeString(nameFile, name + "\n");
        } catch (IOException e) {
            // The next start then only has to wait for this one's place.
            LOG.log(Level.DEBUG, "Could not write " + nameFile, e);
        }
        return name;
    }
}
