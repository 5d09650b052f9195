package io.corewarden.console.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.console.ask.Asker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimRulesTest {

    private static ClaimRules rules(String userClaim, String rolesClaim, Asker.Role otherwise) {
        return new ClaimRules(
                userClaim,
                "@example.org",
                rolesClaim,
                Map.of(Asker.Role.OPERATOR, Set.of("admins"), Asker.Role.USER, Set.of("chemists")),
                Optional.ofNullable(otherwise));
    }

    @Test
    void theHighestRoleThatFitsIsGiven() {
        Caller caller =
                rules("sub", "groups", null).caller(Map.of("sub", "alice", "groups", List.of("chemists", "admins")));

        assertThat(caller.asker()).isEqualTo(new Asker("alice (oidc)", Asker.Role.OPERATOR));
    }

    @Test
    void aClaimMayBeNestedOrHaveDotsInItsName() {
        assertThat(rules("sub", "realm.roles", null)
                        .caller(Map.of("sub", "alice", "realm", Map.of("roles", List.of("admins"))))
                        .maySteer())
                .isTrue();
        assertThat(rules("sub", "https://example.org/roles", null)
                        .caller(Map.of("sub", "alice", "https://example.org/roles", "admins"))
                        .maySteer())
                .isTrue();
    }

    @Test
    void onlyTheSitesOwnSuffixLeadsToAnAccount() {
        ClaimRules rules = rules("sub", "groups", Asker.Role.USER);

        assertThat(rules.caller(Map.of("sub", "bob@example.org")).onlyUser()).contains("bob");
        assertThat(rules.caller(Map.of("sub", "bob@elsewhere.example")).onlyUser())
                .contains("bob@elsewhere.example");
    }

    @Test
    void whoeverHasNoListedGroupIsTurnedAway() {
        assertThatThrownBy(() -> rules("sub", "groups", null).caller(Map.of("sub", "bob", "groups", "Admins")))
                .hasMessageContaining("bob has no value in the claim 'groups'");
    }

    @Test
    void anAddressNamesNobodyUntilItIsVerified() {
        ClaimRules rules = rules("email", "groups", Asker.Role.USER);

        assertThatThrownBy(() -> rules.caller(Map.of("email", "bob@example.org")))
                .hasMessageContaining("verified");
        assertThat(rules.caller(Map.of("email", "bob@example.org", "email_verified", true))
                        .onlyUser())
                .contains("bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "@example.org", "bob\nalice"})
    void aNameMustPrint(String name) {
        assertThatThrownBy(() -> rules("sub", "groups", Asker.Role.USER).caller(Map.of("sub", name)))
                .hasMessageContaining("empty, too long or not printable");
    }
}
