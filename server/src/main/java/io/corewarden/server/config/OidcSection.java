package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.console.access.ClaimRules;
import io.corewarden.console.access.LoginFailure;
import io.corewarden.console.access.OidcSettings;
import io.corewarden.console.ask.Asker;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.SecretFile;
import io.corewarden.executor.notice.messaging.Trust;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The {@code console.oidc} section. */
public record OidcSection(
        URI issuer,
        String clientId,
        @Nullable SecretFile clientSecret,
        @Nullable Path caFile,
        List<String> scopes,
        String audience,
        ClaimRules claims) {

    private static final String SECRET_FILE = "client-secret-file";

    static Optional<OidcSection> read(Settings console, NamedFiles files) {
        if (!console.has("oidc")) {
            return Optional.empty();
        }
        Settings oidc = console.section("oidc");
        URI issuer = ConsoleSection.webAddress(
                oidc, "issuer", required(oidc, "issuer", "the provider's address, as its tokens spell it"));
        String clientId = required(oidc, "client-id", "the name under which the provider knows the console");
        Optional<SecretFile> secret = files.secret(oidc, "client-secret");
        secret.ifPresent(file -> files.check(oidc, SECRET_FILE, () -> file.read(SECRET_FILE)));
        Optional<Path> caFile = files.path(oidc, "ca-file");
        caFile.ifPresent(file -> files.check(oidc, "ca-file", () -> Trust.in(file)));
        List<String> scopes = oidc.texts("scopes", List.of("profile"));
        if (!scopes.stream().allMatch(scope -> scope.matches("[!-~]+"))) {
            throw oidc.invalid("scopes", "a scope is one word. Write them like [profile, groups].");
        }
        return Optional.of(new OidcSection(
                issuer,
                clientId,
                secret.orElse(null),
                caFile.orElse(null),
                scopes,
                oidc.text("audience").orElse(clientId),
                claims(oidc)));
    }

    public OidcSettings settings() {
        SecretFile file = clientSecret;
        return new OidcSettings(
                issuer, clientId, file == null ? null : () -> secretIn(file), this::trust, scopes, audience, claims);
    }

    private static String required(Settings oidc, String key, String what) {
        return oidc.text(key)
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> oidc.invalid(key, "missing. Give " + what + "."));
    }

    private static ClaimRules claims(Settings oidc) {
        Map<Asker.Role, Set<String>> groups = Map.of(
                Asker.Role.OPERATOR, Set.copyOf(oidc.texts("operators", List.of())),
                Asker.Role.VIEWER, Set.copyOf(oidc.texts("viewers", List.of())),
                Asker.Role.USER, Set.copyOf(oidc.texts("users", List.of())));
        Optional<Asker.Role> otherwise = oidc.choice("default-role", List.of(Asker.Role.VIEWER, Asker.Role.USER));
        if (otherwise.isEmpty() && groups.values().stream().allMatch(Set::isEmpty)) {
            throw oidc.invalid(
                    "operators",
                    "nobody could log in. Give at least one of operators, viewers, users and default-role.");
        }
        return new ClaimRules(
                oidc.text("user-claim").orElse("preferred_username"),
                oidc.text("user-suffix").orElse(""),
                oidc.text("roles-claim").orElse("groups"),
                groups,
                otherwise);
    }

    private static String secretIn(SecretFile file) {
        try {
            // As an editor may have saved it.
            return file.read(SECRET_FILE).replace("\uFEFF", "").strip();
        } catch (DeliveryException e) {
            throw LoginFailure.PROVIDER_DOWN.because(e.why());
        }
    }

    private SSLSocketFactory trust() {
        try {
            return Trust.in(caFile);
        } catch (DeliveryException e) {
            throw LoginFailure.PROVIDER_DOWN.because(e.why());
        }
    }
}
