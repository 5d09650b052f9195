package io.corewarden.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * A login that is away at the provider. The browser keeps it in a cookie, so those who never come back cost nothing.
 *
 * @param secret from which the three values that bind the login to this browser derive
 * @param next the page to go to afterwards
 */
record OidcAttempt(String secret, String next) {

    static OidcAttempt begin(String next) {
        return new OidcAttempt(Secrets.random(), next);
    }

    static Optional<OidcAttempt> of(String cookie) {
        if (cookie.length() <= Secrets.LENGTH) {
            return Optional.empty();
        }
        try {
            return Optional.of(new OidcAttempt(
                    cookie.substring(0, Secrets.LENGTH), URLDecoder.decode(cookie.substring(Secrets.LENGTH), UTF_8)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    String cookie() {
        return secret + URLEncoder.encode(next, UTF_8);
    }

    String state() {
        return Secrets.hash("state " + secret);
    }

    String nonce() {
        return Secrets.hash("nonce " + secret);
    }

    String verifier() {
        return Secrets.hash("verifier " + secret);
    }
}
