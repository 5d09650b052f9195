package io.corewarden.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.SecurityUtils;

/** The manual's tables of ACLs, read as an admin would read them. */
final class DocumentedAcls {

    private static final Path PAGE = Path.of(System.getProperty("corewarden.root"), "docs", "own-kafka.md");
    private static final String HEADING = "| Account | Resource | Names | Operations |";

    private DocumentedAcls() {}

    /** The rights of the rows that name this account, for a user of the same name. */
    static List<AclBinding> of(String account, String cluster) throws IOException {
        List<AclBinding> rights = new ArrayList<>();
        boolean inTable = false;
        for (String line : Files.readAllLines(PAGE)) {
            inTable = line.equals(HEADING) || (inTable && line.startsWith("|"));
            String[] cells = line.split("\\|", -1);
            if (inTable && listed(cells[1]).contains(account)) {
                for (String name : listed(cells[3])) {
                    for (String operation : listed(cells[4])) {
                        rights.add(new AclBinding(
                                resource(cells[2].strip(), name, account, cluster),
                                new AccessControlEntry(
                                        "User:" + account,
                                        "*",
                                        SecurityUtils.operation(operation),
                                        AclPermissionType.ALLOW)));
                    }
                }
            }
        }
        assertThat(rights).as("the rights of %s", account).isNotEmpty();
        return rights;
    }

    private static ResourcePattern resource(String type, String name, String user, String cluster) {
        String whole = name.startsWith("USER") ? name.replace("USER", user) : Topic.prefix(cluster) + name;
        return new ResourcePattern(
                ResourceType.valueOf(type.toUpperCase(Locale.ROOT).replace(' ', '_')),
                whole.replace("*", ""),
                whole.endsWith("*") ? PatternType.PREFIXED : PatternType.LITERAL);
    }

    private static List<String> listed(String cell) {
        return List.of(cell.replace("`", "").strip().split(", ", -1));
    }
}
