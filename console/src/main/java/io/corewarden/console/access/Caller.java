package io.corewarden.console.access;

import com.fasterxml.jackson.annotation.JsonValue;
import io.corewarden.console.ask.Asker;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whoever has logged in.
 *
 * @param user their account on the cluster; given for the role {@code user}, and for no other
 */
public record Caller(String name, Asker.Role role, @Nullable String user, Via via) {

    /** What vouches for the name. */
    public enum Via {
        TOKEN,
        OIDC;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Caller {
        if ((role == Asker.Role.USER) != (user != null)) {
            throw new IllegalArgumentException("the role user, and it alone, goes with an account on the cluster");
        }
    }

    public Caller(String name, Asker.Role role, @Nullable String user) {
        this(name, role, user, Via.TOKEN);
    }

    public boolean maySteer() {
        return role == Asker.Role.OPERATOR;
    }

    /** The one account whose jobs they may see; empty if they may see everything. */
    public Optional<String> onlyUser() {
        return Optional.ofNullable(user);
    }

    /** As the model knows them. */
    public Asker asker() {
        return new Asker(onlyUser().orElseGet(this::signature), role);
    }

    /** What a change is recorded under. It keeps a token from passing for the person of the same name. */
    public String signature() {
        return name + " (" + via.label() + ")";
    }
}
