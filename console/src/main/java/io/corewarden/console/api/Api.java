package io.corewarden.console.api;

import io.corewarden.console.access.Refusal;

/** What the routes share. */
final class Api {

    static final String ROOT = "/api/v1";

    private Api() {}

    static boolean covers(String path) {
        return path.startsWith("/api/");
    }

    static Refusal invalid(String message) {
        return new Refusal(400, "invalid", message);
    }

    static Refusal notFound(String message) {
        return new Refusal(404, "not-found", message);
    }
}
