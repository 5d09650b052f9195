package io.corewarden.executor.notice.messaging;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Durations;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.Channel;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.Letters;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.NoticeSettings.Format;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Posts JSON. The URL is a secret, so neither an exception's words nor the answer's body is ever repeated. */
final class WebhookChannel implements Channel {

    private static final String TYPE = "io.corewarden.notices.v1";

    /** The places where Slack or a look-alike would see a mention, a channel, a URL, a domain or a link begin. */
    private static final Pattern LIVE = Pattern.compile("(?<=[@#~])|(?<=:)(?=\\S*[/\\p{L}])|(?<=\\.)(?=\\p{L})|(?<=])");

    private static final String ZERO_WIDTH_SPACE = "\u200B";

    record Post(String type, String cluster, List<Note> notices) {}

    private final Webhook webhook;
    private final Letters letters;
    private final Duration deadline;
    private final HttpClient client;

    WebhookChannel(Webhook webhook, Letters letters, Duration deadline) {
        this.webhook = webhook;
        this.letters = letters;
        this.deadline = deadline;
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }

    @Override
    public void send(String recipient, Batch batch) throws DeliveryException {
        Object body =
                webhook.format() == Format.SLACK ? slack(batch) : new Post(TYPE, letters.cluster(), batch.notes());
        int status = post(HttpRequest.newBuilder(webhook.readUrl())
                .header("Content-Type", "application/json")
                .header("User-Agent", "Corewarden")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
                .build());
        String answer = "it answered HTTP " + status;
        if (status >= 500 || status == 408 || status == 429) {
            throw DeliveryException.passing(answer + ". Check the service behind it.");
        }
        if (status >= 400) {
            throw DeliveryException.lasting(answer + ". Check the URL in its url-file, and its format.");
        }
        if (status >= 300) {
            throw DeliveryException.lasting(
                    answer + ", and no redirect is followed. Put the final URL in its url-file.");
        }
    }

    private int post(HttpRequest request) throws DeliveryException {
        Future<HttpResponse<Void>> answer = client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            return answer.get(deadline.toMillis(), TimeUnit.MILLISECONDS).statusCode();
        } catch (TimeoutException e) {
            throw DeliveryException.passing(
                    "it gave no answer in " + Durations.format(deadline) + ". Check the service behind it.");
        } catch (ExecutionException e) {
            throw DeliveryException.passing(
                    e.getCause() instanceof SSLException
                            ? "TLS failed. Check that the JDK trusts its certificate, and that this names its host."
                            : "the connection failed. Check the URL in its url-file, and the network.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw DeliveryException.passing("the executor is stopping.");
        } finally {
            answer.cancel(true);
        }
    }

    private Map<String, Object> slack(Batch batch) {
        Letters.Letter letter = letters.write(batch, WebhookChannel::inert);
        return Map.of(
                "text", letter.subject() + "\n\n" + letter.body(),
                "mrkdwn", false,
                "unfurl_links", false,
                "unfurl_media", false);
    }

    private static String inert(String text) {
        return LIVE.matcher(text)
                .replaceAll(ZERO_WIDTH_SPACE)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
