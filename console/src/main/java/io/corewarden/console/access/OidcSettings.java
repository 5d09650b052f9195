package io.corewarden.console.access;

import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The site's OpenID Connect provider. The suppliers read their files at each use, and throw {@link LoginException}.
 *
 * @param clientSecret absent for a public client
 * @param audience that a bearer token must be meant for
 */
public record OidcSettings(
        URI issuer,
        String clientId,
        @Nullable Supplier<String> clientSecret,
        Supplier<SSLSocketFactory> trust,
        List<String> scopes,
        String audience,
        ClaimRules claims) {

    public OidcSettings {
        scopes = List.copyOf(scopes);
    }
}
