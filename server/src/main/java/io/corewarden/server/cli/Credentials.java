package io.corewarden.server.cli;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.sample.Signature;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.Login;
import io.corewarden.server.broker.SigningSecretFile;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Site;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A site's logins and signing secrets under one set of names, and what must not be revoked among them. */
record Credentials(Site site) {

    static final String SIGNING = "signing-";

    /** Longer than any agent's usual interval. */
    private static final Duration LATELY = Duration.ofMinutes(2);

    private static final String SIGNING_SECRET = "signing-secret";
    private static final String SERVICES = "services";
    private static final int MAX_NAMED = 8;
    private static final int MAX_NODES = 200_000;

    /** {@code current} is for the server's own: whether it is the one in use, and not just accepted. */
    record Entry(
            String name,
            String kind,
            @Nullable String node,
            @Nullable Instant created,
            @Nullable Boolean current) {

        boolean isSigningSecret() {
            return kind.equals(SIGNING_SECRET);
        }
    }

    static UsageException keptBySite(String key) {
        return new UsageException("bus." + key + " names a file that is yours to change. Add a line to it, move"
                + " that to the top, and remove the old one, each once every host has seen the step before.");
    }

    List<Entry> list() {
        List<Entry> all = new ArrayList<>(signingSecrets());
        all.addAll(logins());
        return all;
    }

    /** Empty unless every name is known. */
    List<Entry> named(List<String> names) {
        Set<String> wanted = new HashSet<>(names);
        List<Entry> known = wanted.stream().allMatch(name -> name.startsWith(SIGNING)) ? signingSecrets() : list();
        List<Entry> found =
                known.stream().filter(entry -> wanted.contains(entry.name())).toList();
        return found.size() == wanted.size() ? found : List.of();
    }

    List<Entry> ofNode(String node) {
        String canonical = NodeNames.canonical(node);
        return logins().stream()
                .filter(entry -> entry.node() != null
                        && NodeNames.canonical(entry.node()).equals(canonical))
                .toList();
    }

    /** Checks them all before it ends any. */
    void revoke(List<Entry> chosen, boolean force) {
        chosen.forEach(this::requireRevocable);
        List<String> secretIds = chosen.stream()
                .filter(Entry::isSigningSecret)
                .map(entry -> entry.name().substring(SIGNING.length()))
                .toList();
        List<String> users = chosen.stream()
                .filter(entry -> !entry.isSigningSecret())
                .map(Entry::name)
                .toList();
        if (!secretIds.isEmpty() && !force) {
            requireUnused(secretIds);
        }
        if (!users.isEmpty()) {
            Accounts.revoke(Bus.connect(site), users);
        }
        if (!secretIds.isEmpty()) {
            SigningSecretFile.of(site).revoke(secretIds);
        }
    }

    private List<Entry> signingSecrets() {
        SigningSecretFile file = SigningSecretFile.of(site);
        List<String> ids = Files.exists(file.path()) ? file.read().ids() : List.of();
        return ids.stream()
                .map(id -> new Entry(SIGNING + id, SIGNING_SECRET, null, null, id.equals(ids.get(0))))
                .toList();
    }

    private List<Entry> logins() {
        if (site.bus() instanceof BusSettings.External) {
            return List.of();
        }
        BusAddress services = Bus.connect(site);
        String own = Accounts.userOf(services);
        List<Entry> logins = new ArrayList<>();
        for (Login login : Accounts.list(services)) {
            Boolean current = login.isOfServices() ? login.name().equals(own) : null;
            logins.add(new Entry(login.name(), login.role(), login.node(), login.created(), current));
        }
        return logins;
    }

    private void requireRevocable(Entry entry) {
        if (entry.isSigningSecret() && !SigningSecretFile.of(site).ours()) {
            throw keptBySite("signing-secret-file");
        }
        if (entry.kind().equals(SERVICES)
                && site.bus() instanceof BusSettings.Embedded embedded
                && embedded.files().passwords().isPresent()) {
            throw keptBySite("password-file");
        }
        if (Boolean.TRUE.equals(entry.current())) {
            throw new UsageException(entry.name() + " is the one in use. Make its successor first:"
                    + " corewarden credential rotate " + entry.kind());
        }
    }

    private void requireUnused(List<String> secretIds) {
        Set<String> nodes = new TreeSet<>();
        try (TopicReader reader = TopicReader.open(Bus.connect(site), Topic.SAMPLES)) {
            reader.seek(Instant.now().minus(LATELY));
            reader.readToEnd(entry -> Signature.of(entry.message()).ifPresent(signature -> {
                String node = Text.printable(entry.message().key(), 80);
                // A node's samples are in order, so its last one decides.
                if (!secretIds.contains(signature.secretId())) {
                    nodes.remove(node);
                } else if (nodes.size() < MAX_NODES) {
                    nodes.add(node);
                }
            }));
        }
        if (!nodes.isEmpty()) {
            throw new UsageException("nothing was revoked, since these nodes still sign under it: "
                    + nodes.stream().limit(MAX_NAMED).collect(Collectors.joining(", "))
                    + (nodes.size() > MAX_NAMED ? " and " + (nodes.size() - MAX_NAMED) + " more" : "")
                    + ". Enroll them again; or add --force, and their samples will be rejected.");
        }
    }
}
