package io.corewarden.agent.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.bus.BusAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {

    private static Map<String, String> trust;
    private static Map<String, String> trustAndKey;

    @AutoClose
    private FakeBroker broker;

    @BeforeAll
    static void makeACertificateForLocalhost(@TempDir Path folder) throws IOException, InterruptedException {
        String store = folder.resolve("store.p12").toString();
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of("-genkeypair -keyalg EC -dname CN=broker -ext san=dns:localhost".split(" ")));
        keytool.addAll(List.of("-storepass", "changeit", "-keystore", store));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        trust = Map.of("ssl.truststore.location", store, "ssl.truststore.password", "changeit");
        trustAndKey = new HashMap<>(trust);
        trustAndKey.putAll(Map.of("ssl.keystore.location", store, "ssl.keystore.password", "changeit"));
    }

    @BeforeEach
    void start() throws IOException {
        try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
            factory.configure(new ConfigDef().withClientSslSupport().parse(trustAndKey));
            broker = new FakeBroker(factory.sslContext().getServerSocketFactory());
        }
    }

    @Test
    void aBrokerIsTrustedUnderTheNameInItsCertificateAlone() throws Exception {
        assertThat(partitionsAt("localhost", trust)).isEqualTo(1);

        assertThatThrownBy(() -> partitionsAt("127.0.0.1", trust)).isInstanceOf(SslAuthenticationException.class);
    }

    @Test
    void aBrokerFromAnUnknownAuthorityIsNotTrusted() {
        assertThatThrownBy(() -> partitionsAt("localhost", Map.of())).isInstanceOf(SslAuthenticationException.class);
    }

    @Test
    void theAgentShowsItsCertificateToABrokerThatAsks() throws Exception {
        broker.wantsCertificate = true;

        assertThat(partitionsAt("localhost", trustAndKey)).isEqualTo(1);
        assertThatThrownBy(() -> partitionsAt("localhost", trust))
                .isInstanceOfAny(IOException.class, SslAuthenticationException.class);
    }

    private int partitionsAt(String host, Map<String, String> stores) throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(stores);
        settings.putAll(Map.of("bootstrap.servers", host + ":" + broker.port(), "security.protocol", "SSL"));
        try (Link link = Links.open(new BusAddress("lab", settings))) {
            assertThat(link).isInstanceOf(DirectLink.class);
            return link.partitions();
        }
    }
}
