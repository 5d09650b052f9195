package io.corewarden.server.broker;

import io.corewarden.server.config.Endpoint;
import io.corewarden.server.tls.Identity;
import io.corewarden.server.tls.Issuing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/** Secrets as a pod has them: made beforehand, read-only, readable by a group, and replaced by turning a link. */
public final class MountedSecrets {

    private static final Duration LIFE = Duration.ofDays(30);

    private final Path directory;
    private final Identity authority;

    public MountedSecrets(Path directory) throws IOException, GeneralSecurityException {
        this.directory = Files.createDirectories(directory);
        this.authority = new Issuing("A site's CA", Instant.now(), LIFE).authority();
        put("ca.crt", authority.certificatePem());
    }

    public static String newSecret() {
        return Account.newPassword();
    }

    public Path path(String name) {
        return directory.resolve(name);
    }

    public void put(String name, String... lines) throws IOException {
        Path content = Files.writeString(Files.createTempFile(directory, "..", ""), String.join("\n", lines));
        Files.setPosixFilePermissions(content, PosixFilePermissions.fromString("r--r-----"));
        Files.move(Files.createSymbolicLink(path("..link"), content), path(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Mounts a new pair for a broker on loopback. */
    public Identity issue() throws IOException, GeneralSecurityException {
        Identity broker = new Issuing("A site's broker", Instant.now(), LIFE)
                .server(Issuing.alternativeNames(Set.of(Endpoint.LOOPBACK)), authority);
        put("tls.crt", broker.certificatePem());
        put("tls.key", broker.toFileText().replace(broker.certificatePem(), ""));
        return broker;
    }

    /** The {@code bus} section that names them all. */
    public String yaml(Endpoint listen) {
        return """
                bus:
                  listen: '%s'
                  partitions: 2
                  signing-secret-file: '%2$s/signing'
                  password-file: '%2$s/password'
                  ca-file: '%2$s/ca.crt'
                  certificate-file: '%2$s/tls.crt'
                  key-file: '%2$s/tls.key'
                """.formatted(listen, directory);
    }
}
