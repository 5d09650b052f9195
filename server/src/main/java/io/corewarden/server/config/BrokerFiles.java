package io.corewarden.server.config;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The embedded broker's secrets, where a site makes them beforehand. A role on another host then needs nothing from the
 * broker's directory. Only the broker opens {@code certificate}.
 *
 * @param passwords the services', one a line
 * @param authority the certificates that clients trust
 */
public record BrokerFiles(Optional<Path> passwords, Optional<Path> authority, Optional<SiteCertificate> certificate) {

    /** The broker makes its own. */
    public static final BrokerFiles NONE = new BrokerFiles(Optional.empty(), Optional.empty(), Optional.empty());
}
