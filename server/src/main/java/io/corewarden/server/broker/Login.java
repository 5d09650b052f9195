package io.corewarden.server.broker;

import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user's name tells of it. The broker keeps nothing else about a user, so no second list can fall out of step.
 *
 * @param role a client's role, {@code services}, or {@code other} for a user that was made with Kafka's own tools
 * @param node null but for one node's agent
 */
public record Login(
        String name,
        String role,
        @Nullable String node,
        @Nullable Instant created) {

    /** The end is the second at which it was made, and then a random part. */
    private static final Pattern ENROLLED =
            Pattern.compile("(agent|reader|proposer)(?:-(.+))?-([0-9a-f]{8})[0-9a-f]{8}");

    static String newName(ClientRole role, @Nullable String node, Instant now) {
        return "%s%s-%08x%s"
                .formatted(role.label(), node == null ? "" : "-" + node, now.getEpochSecond(), Account.randomHex(4));
    }

    static Login of(String name) {
        Matcher parts = ENROLLED.matcher(name);
        if (!parts.matches()) {
            return new Login(name, Account.isServices(name) ? Security.SERVICES_USER : "other", null, null);
        }
        return new Login(
                name, parts.group(1), parts.group(2), Instant.ofEpochSecond(Long.parseLong(parts.group(3), 16)));
    }

    public boolean isOfServices() {
        return Account.isServices(name);
    }
}
