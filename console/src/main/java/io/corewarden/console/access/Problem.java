package io.corewarden.console.access;

/**
 * The one shape of every error, after RFC 9457.
 *
 * @param code stable, for programs
 * @param detail the cause and the cure, for people
 */
public record Problem(int status, String code, String detail) {

    public static final String MEDIA_TYPE = "application/problem+json";
}
