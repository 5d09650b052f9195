package io.corewarden.server.access;

import java.io.IOException;
import java.io.InputStream;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A browser without the pages: it keeps cookies, and follows no redirect by itself. */
final class Client {

    private final String url;
    private final HttpClient http;

    Client(String url) {
        this(url, HttpClient.newBuilder());
    }

    /** Trusts that one certificate, and checks the name in it. */
    Client(String url, Path certificate) throws IOException, GeneralSecurityException {
        this(url, HttpClient.newBuilder().sslContext(trusting(certificate)));
    }

    private Client(String url, HttpClient.Builder builder) {
        this.url = url;
        this.http = builder.version(HttpClient.Version.HTTP_1_1)
                .cookieHandler(new CookieManager())
                .build();
    }

    static String location(HttpResponse<String> response) {
        return header(response, "Location");
    }

    static String header(HttpResponse<String> response, String name) {
        return String.join("\n", response.headers().allValues(name));
    }

    static String[] bearer(String token) {
        return new String[] {"Authorization", "Bearer " + token};
    }

    HttpResponse<String> get(String target, String... headers) throws IOException, InterruptedException {
        return send("GET", target, "", headers);
    }

    HttpResponse<String> send(String method, String target, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url).resolve(target))
                .timeout(Duration.ofMinutes(1))
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body));
        return http.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** As one of the console's own pages would. */
    HttpResponse<String> submit(String path, String form) throws IOException, InterruptedException {
        return send("POST", path, form, "Origin", url, "Content-Type", "application/x-www-form-urlencoded");
    }

    HttpResponse<String> logIn(String token, String next) throws IOException, InterruptedException {
        return submit("/session/login", "token=" + token + "&next=" + URLEncoder.encode(next, StandardCharsets.UTF_8));
    }

    private static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "console", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
