package io.corewarden.bus.sample;

import io.corewarden.bus.SecretLines;
import io.corewarden.bus.text.NodeNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The site's secrets, from which every agent's key is derived, so that the aggregator needs no list of nodes. The first
 * goes into new credentials, and samples may be signed under any.
 */
public final class SigningSecrets {

    private final Map<String, String> byId = new LinkedHashMap<>();

    private SigningSecrets(List<String> secrets) {
        secrets.forEach(secret -> byId.put(idOf(secret), secret));
    }

    public static SigningSecrets read(Path file) throws IOException {
        return new SigningSecrets(SecretLines.read(file));
    }

    /** Throws an {@link IllegalArgumentException} with the cause. */
    public static SigningSecrets parse(String text) {
        return new SigningSecrets(SecretLines.parse(text));
    }

    /** Names a secret, and tells nothing of it. */
    public static String idOf(String secret) {
        return HexFormat.of().formatHex(Hmac.of(secret, "corewarden secret id"), 0, 4);
    }

    /** The one for new credentials first. */
    public List<String> ids() {
        return List.copyOf(byId.keySet());
    }

    /** The key of one node, or with none the key that signs for every node. */
    public SampleKey keyFor(String cluster, @Nullable String node) {
        return Objects.requireNonNull(keyUnder(ids().get(0), cluster, node == null ? null : NodeNames.canonical(node)));
    }

    boolean has(String id) {
        return byId.containsKey(id);
    }

    @Nullable
    SampleKey keyUnder(String id, String cluster, @Nullable String canonicalNode) {
        String secret = byId.get(id);
        if (secret == null) {
            return null;
        }
        String holder = canonicalNode == null ? "fleet" : "node\n" + canonicalNode;
        return new SampleKey(id, canonicalNode, Hmac.of(secret, "corewarden sample key\n" + cluster + "\n" + holder));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SigningSecrets secrets && ids().equals(secrets.ids());
    }

    @Override
    public int hashCode() {
        return ids().hashCode();
    }

    @Override
    public String toString() {
        return "signing secrets " + ids();
    }
}
