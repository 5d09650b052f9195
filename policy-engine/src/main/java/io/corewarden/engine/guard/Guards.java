package io.corewarden.engine.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.plugin.Fault;
import io.corewarden.engine.rails.Refusals;
import io.corewarden.engine.settings.PolicySettings;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The guards of all plugins and rules. They live in memory, so a reload or a restart gives each another chance. */
public final class Guards {

    private static final Logger LOG = System.getLogger(Guards.class.getName());
    private static final Duration TELL_AGAIN = Duration.ofHours(1);
    private static final String CURE =
            "The other policies go on. It is tried again once its jar is replaced, the configuration is saved, or the"
                    + " server restarts.";

    private final Set<Guard> announced = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<String, Instant> told = new HashMap<>();
    private Map<String, Guard> byName = Map.of();

    /** Catches up with the settings in force. */
    public void follow(List<PolicySettings> policies) {
        Map<String, Guard> before = new HashMap<>(byName);
        byName = new LinkedHashMap<>();
        for (PolicySettings policy : policies) {
            if (policy.isGuarded()) {
                Guard guard = before.get(policy.name());
                if (guard != null && guard.watches(policy)) {
                    before.remove(policy.name());
                } else {
                    guard = new Guard(policy);
                }
                byName.put(policy.name(), guard);
            }
        }
        for (Guard replaced : before.values()) {
            replaced.dismiss();
            announced.remove(replaced);
        }
    }

    /** Empty for a policy that needs none. */
    public Optional<Guard> of(String policy) {
        return Optional.ofNullable(byName.get(policy));
    }

    public Optional<Fault> fault(String policy) {
        return of(policy).flatMap(Guard::fault);
    }

    /** Logs and records each policy that is newly disabled, and gives the notices that tell the admin. */
    public List<Decision> announce(Refusals refusals, Instant now) {
        List<Decision> notices = new ArrayList<>();
        told.values().removeIf(time -> !time.plus(TELL_AGAIN).isAfter(now));
        byName.forEach((name, guard) -> guard.fault().ifPresent(fault -> {
            if (announced.add(guard)) {
                String reason = Text.printable(name, 255) + " is disabled: "
                        + fault.reason().replaceFirst("[.]?$", ".");
                LOG.log(Level.ERROR, (reason + " " + CURE + "\n" + fault.trace()).strip());
                refusals.note(now, name, Subject.NONE, Refusal.Rail.POLICY_FAILED, fault.reason());
                if (told.putIfAbsent(reason, now) == null) {
                    notices.add(notice(name, reason, now));
                }
            }
        }));
        return notices;
    }

    /** It names no user, so it is the admin's; and it is no dry run, whatever the policy's mode. */
    private static Decision notice(String policy, String reason, Instant now) {
        return new Decision(
                UUID.nameUUIDFromBytes((reason + "\n" + now).getBytes(UTF_8)).toString(),
                now,
                now.plus(TELL_AGAIN),
                policy,
                Action.NOTIFY,
                Mode.ENFORCE,
                Subject.NONE,
                "policy-disabled",
                reason,
                Map.of(),
                CURE,
                null,
                null);
    }
}
