package io.corewarden.server.broker;

import io.corewarden.bus.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** What an enrolled client may do. All else is denied. */
public enum ClientRole {
    AGENT,
    READER,
    PROPOSER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Topic> readable() {
        return this == AGENT
                ? List.of()
                : Arrays.stream(Topic.values()).filter(Topic::isPublic).toList();
    }

    public List<Topic> writable() {
        return switch (this) {
            case AGENT -> List.of(Topic.SAMPLES);
            case READER -> List.of();
            case PROPOSER -> List.of(Topic.PROPOSALS);
        };
    }

    public boolean reads() {
        return !readable().isEmpty();
    }

    /** Whether this is the name of an enrolled reader or proposer. */
    static boolean isReading(String user) {
        return Arrays.stream(values()).anyMatch(role -> role.reads() && user.startsWith(role.label() + "-"));
    }

    List<AclBinding> rights(String cluster, String user) {
        List<AclBinding> rights = new ArrayList<>();
        readable().forEach(topic -> rights.add(allow(user, AclOperation.READ, exactly(topic, cluster))));
        writable().forEach(topic -> rights.add(allow(user, AclOperation.WRITE, exactly(topic, cluster))));
        if (reads()) {
            // Only groups named after the user: a member of the services' groups would take their records.
            rights.add(allow(
                    user, AclOperation.READ, new ResourcePattern(ResourceType.GROUP, user, PatternType.PREFIXED)));
        }
        return rights;
    }

    private static ResourcePattern exactly(Topic topic, String cluster) {
        return new ResourcePattern(ResourceType.TOPIC, topic.nameIn(cluster), PatternType.LITERAL);
    }

    private static AclBinding allow(String user, AclOperation operation, ResourcePattern resource) {
        return new AclBinding(
                resource, new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
    }
}
