package io.corewarden.executor.notice;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a site can set about notices.
 *
 * @param jobOutput whether to write into a job's output, where the scheduler can
 * @param gather how long a notice waits for others to the same recipient
 * @param cover how long a message about an array's task stands for its siblings
 * @param deadline for one try at sending
 */
public record NoticeSettings(
        boolean jobOutput,
        @Nullable Mail mail,
        List<Webhook> webhooks,
        Templates templates,
        Duration gather,
        Duration cover,
        Duration deadline) {

    /** Nothing leaves the cluster. */
    public static final NoticeSettings DEFAULTS = new NoticeSettings(
            true,
            null,
            List.of(),
            Templates.BUILT_IN,
            Duration.ofSeconds(15),
            Duration.ofHours(6),
            Duration.ofSeconds(20));

    public NoticeSettings {
        webhooks = List.copyOf(webhooks);
    }

    /** {@code perHour} is for each recipient. */
    public record Mail(Transport transport, Address from, AddressBook addresses, int perHour) {}

    /** How mail leaves. */
    public sealed interface Transport {}

    /** {@code caFile} holds the certificates to trust in place of the JDK's. */
    public record Smtp(
            String host,
            int port,
            Security security,
            @Nullable Login login,
            @Nullable Path caFile) implements Transport {}

    public record Sendmail(Path program) implements Transport {}

    public record Login(String user, SecretFile password) {}

    /** Neither kind of TLS ever falls back to plain text. */
    public enum Security {
        STARTTLS,
        TLS,
        NONE
    }

    public enum Format {
        JSON,
        SLACK
    }

    /**
     * One URL to post to.
     *
     * @param name stands for the URL in logs and outcomes
     * @param reachesOwners the site's word that a job's owner sees what is posted there
     */
    public record Webhook(String name, SecretFile url, Format format, boolean reachesOwners) {

        public URI readUrl() throws DeliveryException {
            DeliveryException unusable = DeliveryException.lasting(
                    "the url-file holds no usable URL. Write one that begins with https:// or http:// and has no"
                            + " login before its host.");
            try {
                URI uri = new URI(url.read("url-file").strip());
                if (String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT).matches("https?")
                        && uri.getHost() != null
                        && uri.getPort() <= 65_535
                        && uri.getUserInfo() == null) {
                    return uri;
                }
            } catch (URISyntaxException e) {
                throw unusable;
            }
            throw unusable;
        }
    }
}
