package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One embedded broker for all the tests of a run, which keep apart by cluster name. */
public final class SharedBroker implements AutoCloseable {

    /** With {@code @ExtendWith}, fills parameters of type {@link SharedBroker}. */
    public static final class Extension implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == SharedBroker.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(SharedBroker.class, key -> new SharedBroker());
        }
    }

    private final Path dataDir;
    private final BusSettings.Embedded settings;
    private final EmbeddedBroker broker;

    private SharedBroker() {
        try {
            dataDir = Files.createTempDirectory("corewarden test ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        settings = new BusSettings.Embedded(dataDir.resolve("bus"), Endpoint.freeOnLoopback(), Optional.empty(), 1);
        broker = EmbeddedBroker.start("shared", settings);
    }

    public BusSettings.Embedded settings() {
        return settings;
    }

    /** With the services' rights. */
    public BusAddress address(String cluster) {
        return new BusAddress(cluster, broker.address().properties());
    }

    public BusAddress withTopics(String cluster) {
        Topics.ensure(address(cluster), settings);
        return address(cluster);
    }

    /** A configuration that leads to this broker. */
    public String yaml(String cluster) {
        return "cluster: %s\ndata-dir: '%s'\nbus: {listen: '%s'}\n".formatted(cluster, dataDir, settings.listen());
    }

    EmbeddedBroker broker() {
        return broker;
    }

    @Override
    public void close() throws IOException {
        broker.close();
        try (Stream<Path> files = Files.walk(dataDir)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
