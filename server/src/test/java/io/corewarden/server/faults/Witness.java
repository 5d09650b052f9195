package io.corewarden.server.faults;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Readers;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.bus.TopicReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** All that has been committed on the bus, as of the last {@link #catchUp}. */
final class Witness implements AutoCloseable {

    final List<NodeSample> samples = new ArrayList<>();
    final List<NodeUsage> windows = new ArrayList<>();
    final List<JobUsage> rollUps = new ArrayList<>();
    final List<Decision> decisions = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();

    private final BusAddress bus;
    private final TopicReader reader;
    private final BusAdmin admin;
    private final Map<TopicPartition, TreeSet<Long>> committed = new HashMap<>();

    Witness(BusAddress address) {
        bus = Clients.with(address, "client.id", "witness");
        reader = TopicReader.open(
                bus, Topic.SAMPLES, Topic.NODE_USAGE, Topic.JOB_USAGE, Topic.DECISIONS, Topic.OUTCOMES);
        admin = BusAdmin.open(bus);
    }

    BusAddress bus() {
        return bus;
    }

    BusAdmin admin() {
        return admin;
    }

    Witness catchUp() {
        reader.readToEnd(this::note);
        return this;
    }

    List<Decision> decisionsAbout(String job) {
        return decisions.stream()
                .filter(decision -> job.equals(decision.subject().job()))
                .toList();
    }

    List<Outcome.Status> resultsOf(Action action, String job) {
        return outcomes.stream()
                .filter(outcome -> outcome.action() == action
                        && job.equals(outcome.subject().job()))
                .distinct()
                .map(Outcome::status)
                .toList();
    }

    boolean sawApplied(Action action, String job) {
        return catchUp().resultsOf(action, job).contains(Outcome.Status.APPLIED);
    }

    List<NodeUsage.Run> windowsOf(String job) {
        return windows.stream()
                .flatMap(window -> window.runs().stream())
                .filter(run -> run.job().equals(job))
                .toList();
    }

    /** Whether the broker says that a transaction which has written to the topic is open. It is safe on any thread. */
    boolean isInOpenTransaction(Topic topic) {
        ListTransactionsOptions open = new ListTransactionsOptions().filterStates(Set.of(TransactionState.ONGOING));
        List<String> ids = admin.ask(kafka -> kafka.listTransactions(open).all()).stream()
                .map(TransactionListing::transactionalId)
                .toList();
        return admin.ask(kafka -> kafka.describeTransactions(ids).all()).values().stream()
                .filter(transaction -> transaction.state() == TransactionState.ONGOING)
                .flatMap(transaction -> transaction.topicPartitions().stream())
                .anyMatch(partition -> partition.topic().equals(bus.name(topic)));
    }

    /** How many records lie on the topic, before its last committed one, that were never committed. */
    int abortedOn(Topic topic) {
        catchUp();
        int aborted = 0;
        try (KafkaConsumer<String, byte[]> everything = Clients.consumer(bus)) {
            for (Map.Entry<TopicPartition, TreeSet<Long>> partition : committed.entrySet()) {
                if (partition.getKey().topic().equals(bus.name(topic))) {
                    aborted += abortedOn(everything, partition.getKey(), partition.getValue());
                }
            }
        }
        return aborted;
    }

    @Override
    public void close() {
        admin.close();
        reader.close();
    }

    private static int abortedOn(
            KafkaConsumer<String, byte[]> consumer, TopicPartition partition, SortedSet<Long> kept) {
        consumer.assign(List.of(partition));
        consumer.seek(partition, 0);
        List<Long> offsets = new ArrayList<>();
        Patiently.await("all of " + partition).until(() -> {
            consumer.poll(Readers.POLL).forEach(record -> offsets.add(record.offset()));
            return consumer.position(partition) > kept.last();
        });
        offsets.removeIf(offset -> offset > kept.last() || kept.contains(offset));
        return offsets.size();
    }

    private void note(TopicReader.Entry entry) {
        Topic topic = entry.message().topic();
        committed
                .computeIfAbsent(new TopicPartition(bus.name(topic), entry.partition()), any -> new TreeSet<>())
                .add(entry.offset());
        if (entry.message().value() == null) {
            return; // An agent asking the time.
        }
        try {
            switch (topic) {
                case SAMPLES -> samples.add(Samples.read(entry.message()));
                case NODE_USAGE -> windows.add(Json.read(entry.message(), NodeUsage.class));
                case JOB_USAGE -> rollUps.add(Json.read(entry.message(), JobUsage.class));
                case DECISIONS -> decisions.add(Decision.read(entry.message()));
                case OUTCOMES -> outcomes.add(Outcome.read(entry.message()));
                default -> throw new IllegalArgumentException(topic + " was not asked for");
            }
        } catch (UnreadableRecordException e) {
            throw new AssertionError(topic + " holds a record that cannot be read", e);
        }
    }
}
