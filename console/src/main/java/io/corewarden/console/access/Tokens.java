package io.corewarden.console.access;

import java.util.Optional;

/** The site's tokens as they are at this moment, so that one which is revoked stops working at once. */
@FunctionalInterface
public interface Tokens {

    /** May block. */
    Optional<Token> named(String name);
}
