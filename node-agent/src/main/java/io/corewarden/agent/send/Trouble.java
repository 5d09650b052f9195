package io.corewarden.agent.send;

import io.corewarden.bus.text.Text;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;

/** Why samples are not getting through, in the admin's terms. */
enum Trouble {
    NO_ADDRESS("The broker's name does not resolve", "Check DNS, and bootstrap.servers in the credential"),
    UNREACHABLE("The broker does not take samples", "Check that the server is running and can be reached"),
    UNTRUSTED("TLS to the broker failed", "Check this node's clock, or make a new credential with: corewarden enroll"),
    REFUSED("The broker refused the credential's user or password", "Make a new one with: corewarden enroll"),
    FORBIDDEN("The credential may not write samples", "Make one for an agent with: corewarden enroll");

    private final String cause;
    private final String cure;

    Trouble(String cause, String cure) {
        this.cause = cause;
        this.cure = cure;
    }

    static Trouble of(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SslAuthenticationException) {
                return UNTRUSTED;
            }
            if (cause instanceof AuthenticationException) {
                return REFUSED;
            }
            if (cause instanceof AuthorizationException) {
                return FORBIDDEN;
            }
            // Kafka's producer reports this as a wrong setting, with no type of its own.
            if (cause instanceof UnknownHostException
                    || String.valueOf(cause.getMessage()).startsWith("No resolvable bootstrap urls")) {
                return NO_ADDRESS;
            }
        }
        return UNREACHABLE;
    }

    String explain(Throwable failure) {
        return cause + " (" + detail(failure) + "). " + cure;
    }

    static Throwable root(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root;
    }

    /** Kafka's own words, on one line and without secrets. */
    static String detail(Throwable failure) {
        Throwable root = root(failure);
        if (Arrays.stream(root.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
            return "sasl.jaas.config is malformed"; // The parser's message can quote the password.
        }
        return Text.printable(root.getMessage() == null ? root.toString() : root.getMessage(), 200);
    }
}
