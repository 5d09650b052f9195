package io.corewarden.server.faults;

import static io.corewarden.server.faults.Patiently.await;
import static io.corewarden.server.faults.Patiently.measured;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.testing.NeedsSlurm;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsSlurm
@Tag("slow")
class OneBrokerOfThreeIT {

    @Test
    void everyRoleCarriesOnWithoutTheBrokerThatLedTheDecisions(@TempDir Path directory) throws Exception {
        try (ThreeBrokers kafka = new ThreeBrokers(directory);
                FaultSite site = new FaultSite()) {
            kafka.awaitAll();
            site.startOn(kafka.servers(), "aggregator,engine,executor,console");
            Witness witness = site.witness();
            Round round = new Round(site).withLoan();
            Map<String, TopicDescription> topics = topics(witness.admin());
            assertThat(topics.keySet()).anyMatch(name -> name.endsWith("-changelog"));
            assertThat(topics)
                    .allSatisfy((name, topic) -> assertThat(topic.partitions())
                            .as(name)
                            .allMatch(partition -> partition.replicas().size() == 3));

            round.offend();
            kafka.kill(topics.get(witness.bus().name(Topic.DECISIONS))
                    .partitions()
                    .get(0)
                    .leader()
                    .id());
            long began = System.nanoTime();
            Instant lost = Instant.now();
            await("usage from after the loss").until(() -> {
                site.role("engine").assertLive();
                return witness.catchUp().rollUps.stream()
                        .anyMatch(usage -> usage.start().isAfter(lost));
            });
            site.awaitAllReady();
            measured("one broker of three, from its loss until every role works", began);

            round.assertLoanIsOpen();
            round.finish();
        }
    }

    private static Map<String, TopicDescription> topics(BusAdmin admin) {
        Set<String> names = admin.ask(kafka -> kafka.listTopics().names());
        return admin.ask(kafka -> kafka.describeTopics(names).allTopicNames());
    }
}
