package io.corewarden.server.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.TopicReader;
import java.nio.file.Path;
import java.time.Duration;

/** Prints public topics with a reader's credential. It runs inside a lab, whose network the test cannot reach. */
final class TopicTail {

    private TopicTail() {}

    public static void main(String[] arguments) throws Exception {
        Credential reader = Credential.read(Path.of(arguments[0]));
        try (TopicReader topics = TopicReader.open(reader.bus(), Topic.NODE_USAGE, Topic.DECISIONS, Topic.OUTCOMES)) {
            while (!System.out.checkError()) {
                topics.poll(Duration.ofSeconds(1))
                        .forEach(entry -> System.out.println(entry.message().topic() + " "
                                + new String(entry.message().value(), UTF_8)));
            }
        }
    }
}
