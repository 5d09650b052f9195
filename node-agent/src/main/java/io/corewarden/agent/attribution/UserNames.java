package io.corewarden.agent.attribution;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.bus.sample.Samples;
import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Login names, from the system's name service, so that LDAP and SSSD accounts have them too. Java reaches that
 * service only through the owner of a file, and each process's folder in {@code /proc} is such a file.
 */
public final class UserNames {

    private static final int MAX_CACHED = 4096;
    private static final long KEEP_NAME_NANOS = Duration.ofHours(1).toNanos();
    private static final long KEEP_MISS_NANOS = Duration.ofMinutes(1).toNanos();

    private record Cached(String name, long untilNanos) {}

    private final ProcFs proc;
    private final LongSupplier nanos;
    private final Map<Integer, Cached> cache = new HashMap<>();

    public UserNames(ProcFs proc, LongSupplier nanos) {
        this.proc = proc;
        this.nanos = nanos;
    }

    /** The name of {@code uid}, or its digits if it has none; null if process {@code pid} cannot tell. */
    public @Nullable String find(int uid, int pid) {
        long now = nanos.getAsLong();
        Cached cached = cache.get(uid);
        if (cached != null && now - cached.untilNanos() < 0) {
            return cached.name();
        }
        String name = lookUp(uid, pid);
        if (name == null) {
            return cached == null ? null : cached.name();
        }
        boolean missed = name.equals(Integer.toString(uid));
        if (missed) {
            // An outage of the directory must not rename a user, whose jobs would then fail the owner check.
            name = cached == null ? Integer.toUnsignedString(uid) : cached.name();
        }
        if (cached == null && cache.size() >= MAX_CACHED) {
            cache.clear();
        }
        cache.put(uid, new Cached(name, now + (missed ? KEEP_MISS_NANOS : KEEP_NAME_NANOS)));
        return name;
    }

    private @Nullable String lookUp(int uid, int pid) {
        try {
            Map<String, Object> folder = Files.readAttributes(proc.resolve(Integer.toString(pid)), "unix:uid,owner");
            // The folder belongs to the effective uid, which need not be the one asked for.
            return Objects.equals(folder.get("uid"), uid) && folder.get("owner") instanceof UserPrincipal owner
                    ? Text.printable(owner.getName(), Samples.MAX_NAME_LENGTH / 2)
                    : null;
        } catch (IOException e) {
            return null;
        }
    }
}
