package io.corewarden.server.bus;

import io.corewarden.bus.BusAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/** Puts what Kafka and the file system throw into an admin's words. */
public final class Failures {

    private static final int MAX_CAUSES = 20;

    private Failures() {}

    public static BusException explain(BusAddress bus, Throwable failure) {
        String where = "the bus at " + bus.servers();
        // The parser's complaint may quote the password, so the cause is left behind too.
        if (causes(failure).anyMatch(Failures::isFromJaasParser)) {
            return new BusException("sasl.jaas.config for " + where + " cannot be read. Write it like:"
                    + " LOGIN_MODULE required username=\"NAME\" password=\"SECRET\";");
        }
        return new BusException(where + " " + diagnose(failure), failure);
    }

    /** What lies at the bottom of a failure, with no full stop. */
    public static String reason(Throwable failure) {
        Throwable root = causes(failure).reduce((outer, inner) -> inner).orElse(failure);
        String message = root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
        if (root instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (root instanceof NoSuchFileException) {
            return message + ": no such file or directory";
        }
        if (root instanceof FileAlreadyExistsException) {
            return message + ": a file is in the way";
        }
        return message.strip().replaceFirst("\\.$", "");
    }

    public static boolean isCausedBy(Throwable failure, Class<? extends Throwable> type) {
        return find(failure, type).isPresent();
    }

    private static String diagnose(Throwable failure) {
        String reason = reason(failure);
        if (isCausedBy(failure, SslAuthenticationException.class)) {
            return "failed the TLS handshake (" + reason + "). Check that this client trusts the CA of the"
                    + " broker's certificate, and connects by a name that is in it.";
        }
        if (isCausedBy(failure, UnsupportedSaslMechanismException.class)
                || isCausedBy(failure, IllegalSaslStateException.class)) {
            return "does not take this way of logging in (" + reason + "). Check security.protocol and sasl.mechanism.";
        }
        if (isCausedBy(failure, AuthenticationException.class)) {
            return "refused the user name or password. Check sasl.jaas.config; for the embedded broker, check that"
                    + " data-dir or bus.password-file is that of the running server.";
        }
        if (isCausedBy(failure, AuthorizationException.class)) {
            return "denied access (" + reason + "). Grant this account the ACLs in docs/own-kafka.md.";
        }
        if (isCausedBy(failure, TimeoutException.class)) {
            return "did not answer in time. Check that it is a running Kafka broker, that security.protocol matches"
                    + " its listener (TLS or not, SASL or not), and that the name it advertises leads to it from here.";
        }
        return "cannot be used: " + reason + ". Check the bus section of the configuration.";
    }

    private static Optional<Throwable> find(Throwable failure, Class<? extends Throwable> type) {
        return causes(failure).filter(type::isInstance).findFirst();
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(MAX_CAUSES);
    }

    private static boolean isFromJaasParser(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("org.apache.kafka.common.security.JaasConfig"));
    }
}
