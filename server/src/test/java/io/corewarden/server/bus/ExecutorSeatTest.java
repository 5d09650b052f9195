package io.corewarden.server.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.server.broker.PlainKafka;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutorSeatTest {

    @Test
    void theNameStaysWithTheJournalAndADamagedOneIsReplaced(@TempDir Path journal, @TempDir Path other)
            throws Exception {
        String name = new ExecutorSeat(journal).occupant();

        assertThat(new ExecutorSeat(journal).occupant()).isEqualTo(name);
        assertThat(new ExecutorSeat(other).occupant()).isNotEqualTo(name);

        Files.writeString(journal.resolve("member"), name.substring(0, 20));
        assertThat(new ExecutorSeat(journal).occupant()).hasSameSizeAs(name).isNotEqualTo(name);
    }

    @Test
    void aCopyOfTheJournalOrOfTheMachineHasAnotherName(@TempDir Path journal, @TempDir Path copy) throws Exception {
        String name = new ExecutorSeat(journal, "head", Duration.ZERO).occupant();
        Files.copy(journal.resolve("member"), copy.resolve("member"));

        assertThat(new ExecutorSeat(copy, "head", Duration.ZERO).occupant()).isNotEqualTo(name);
        assertThat(new ExecutorSeat(journal, "clone", Duration.ZERO).occupant()).isNotEqualTo(name);
    }

    @Test
    void anExecutorGetsItsOwnPlaceBackAndOneWithAnotherJournalIsRefused(
            @TempDir Path log, @TempDir Path journal, @TempDir Path other) {
        ExecutorSeat first = new ExecutorSeat(journal);
        List<String> told = new ArrayList<>();
        try (PlainKafka kafka = PlainKafka.start(log)) {
            BusAddress bus = kafka.address("lab");
            first.requireFree(bus, told::add);
            join(bus, first.occupant());

            new ExecutorSeat(journal).requireFree(bus, told::add);
            assertThat(told).isEmpty();

            assertThatThrownBy(
                            () -> new ExecutorSeat(other, "head", Duration.ofMillis(300)).requireFree(bus, told::add))
                    .hasMessageContaining("another executor, at 127.0.0.1, serves this cluster");
        }
    }

    /** A member with a name keeps its place when it closes. */
    private static void join(BusAddress bus, String name) {
        String decisions = bus.name(Topic.DECISIONS);
        try (BusAdmin admin = BusAdmin.open(bus)) {
            admin.ask(kafka -> kafka.createTopics(List.of(new NewTopic(decisions, 1, (short) 1)))
                    .all());
        }
        BusAddress member =
                Clients.with(Clients.with(bus, "group.id", "corewarden.lab.executor"), "group.instance.id", name);
        try (KafkaConsumer<String, byte[]> consumer = Clients.consumer(member)) {
            consumer.subscribe(List.of(decisions));
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                consumer.poll(Duration.ofMillis(100));
                return !consumer.assignment().isEmpty();
            });
        }
    }
}
