package io.corewarden.console.access;

import io.corewarden.bus.text.Text;
import io.corewarden.console.ask.Asker;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a provider says of a person into a role and an account on the cluster.
 *
 * @param userSuffix taken off the end of the user claim, where it is there
 * @param groups for each role, the values of the roles claim that give it
 * @param defaultRole for whoever has none of those values; empty to turn them away
 */
public record ClaimRules(
        String userClaim,
        String userSuffix,
        String rolesClaim,
        Map<Asker.Role, Set<String>> groups,
        Optional<Asker.Role> defaultRole) {

    private static final int MAX_NAME = 100;

    public ClaimRules {
        groups = Map.copyOf(groups);
    }

    Caller caller(Map<String, Object> claims) {
        String name = name(claims);
        Asker.Role role = role(claims)
                .orElseThrow(() -> LoginFailure.NO_ROLE.because(name + " has no value in the claim '" + rolesClaim
                        + "' that console.oidc lists under operators, viewers or users"));
        return new Caller(name, role, role == Asker.Role.USER ? name : null, Caller.Via.OIDC);
    }

    boolean areAllIn(Map<String, Object> claims) {
        return find(claims, userClaim) != null && find(claims, rolesClaim) != null;
    }

    private String name(Map<String, Object> claims) {
        if (!(find(claims, userClaim) instanceof String given)) {
            throw LoginFailure.NO_NAME.because("the provider sent no text in the claim '" + userClaim + "'");
        }
        if (userClaim.equals("email")
                && !String.valueOf(claims.get("email_verified")).equals("true")) {
            throw LoginFailure.NO_NAME.because("the provider does not say that it has verified the address");
        }
        String name = given.endsWith(userSuffix) ? given.substring(0, given.length() - userSuffix.length()) : given;
        if (name.isBlank() || !Text.printable(name, MAX_NAME).equals(name)) {
            throw LoginFailure.NO_NAME.because("the claim '" + userClaim + "' is empty, too long or not printable");
        }
        return name;
    }

    private Optional<Asker.Role> role(Map<String, Object> claims) {
        Object claim = find(claims, rolesClaim);
        Collection<?> values = claim instanceof Collection<?> list ? list : claim == null ? List.of() : List.of(claim);
        List<String> held = values.stream().map(String::valueOf).toList();
        // The roles are in the order of their rights, so the first that fits is the highest.
        return Stream.of(Asker.Role.values())
                .filter(role -> !Collections.disjoint(groups.getOrDefault(role, Set.of()), held))
                .findFirst()
                .or(() -> defaultRole);
    }

    /** A claim's own name may hold dots. Failing that, a dot leads into an object. */
    private static @Nullable Object find(Map<?, ?> claims, String path) {
        int dot = path.indexOf('.');
        if (claims.containsKey(path) || dot < 0) {
            return claims.get(path);
        }
        return claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner
                ? find(inner, path.substring(dot + 1))
                : null;
    }
}
