package io.corewarden.server.broker;

import io.corewarden.bus.Credential;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A credential for {@code kcat} and the other clients built on librdkafka, which refuse the Java client's keys and
 * take a CA only from a file.
 *
 * @param beside the credential's own file
 */
public record KcatSettings(Credential credential, Path beside) {

    private static final List<String> SHARED =
            List.of("bootstrap.servers", "security.protocol", "sasl.mechanism", "sasl.kerberos.service.name");

    public static Path settingsFile(Path beside) {
        return beside.resolveSibling(beside.getFileName() + ".kcat");
    }

    public static Path authorityFile(Path beside) {
        return beside.resolveSibling(beside.getFileName() + ".ca.pem");
    }

    /** What to write, by file. The settings hold a secret. */
    public Map<Path, String> files() {
        Map<String, String> java = credential.bus().properties();
        Map<Path, String> files = new LinkedHashMap<>();
        Map<String, String> settings = new LinkedHashMap<>();
        SHARED.stream().filter(java::containsKey).forEach(key -> settings.put(key, java.get(key)));
        Account.in(credential.bus()).ifPresent(account -> {
            settings.put("sasl.mechanism", "PLAIN");
            settings.put("sasl.username", account.user());
            settings.put("sasl.password", account.password());
        });
        String authority = java.get("ssl.truststore.certificates");
        if (authority != null) {
            files.put(authorityFile(beside), authority.strip() + "\n");
            settings.put("ssl.ca.location", authorityFile(beside).normalize().toString());
        } else if ("PEM".equals(java.get("ssl.truststore.type"))) {
            Optional.ofNullable(java.get("ssl.truststore.location"))
                    .ifPresent(file -> settings.put("ssl.ca.location", file));
        }
        if (settings.containsKey("ssl.ca.location")) {
            // Before librdkafka 2 the broker's name went unchecked.
            boolean unchecked = "".equals(java.get("ssl.endpoint.identification.algorithm"));
            settings.put("ssl.endpoint.identification.algorithm", unchecked ? "none" : "https");
        }
        StringBuilder text =
                new StringBuilder("# A Corewarden credential for kcat -F. Keep it readable by its owner alone.\n");
        settings.forEach((key, value) -> text.append(key + "=" + value + "\n"));
        files.put(settingsFile(beside), text.toString());
        return files;
    }
}
