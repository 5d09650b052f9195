package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.server.cli.Shell.Result;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects to anything. */
class NoticesConfigTest {

    @TempDir
    Path directory;

    @Test
    void nothingIsSetUpByDefault() throws IOException {
        assertThat(check("cluster: lab").out())
                .contains("notices    the job's output")
                .doesNotContain("mail");
        assertThat(site().notices().settings()).isEqualTo(NoticeSettings.DEFAULTS);
    }

    @Test
    void theChannelsAreShownAndTheSecretsAreNot() throws IOException {
        Files.writeString(directory.resolve("password"), "hunter2\n");
        Files.writeString(directory.resolve("url"), "https://localhost/hunter2\n");

        Result result = check("""
                notices:
                  mail:
                    smtp: {host: localhost, user: warden, password-file: password}
                    from: hpc@example.org
                    domain: example.org
                    users: {bob: robert@example.net}
                    admin: carol@example.org
                  webhooks:
                    chat: {url-file: url, format: slack}
                """);

        assertThat(result.out())
                .contains(
                        "through localhost:587 (security starttls, with a login)",
                        "users at example.org, 1 listed by name, the admin carol@example.org",
                        "webhook chat (slack), which does not count as reaching owners");
        assertThat(result + " " + site()).doesNotContain("hunter2");
        assertThat(site().startsLike(site())).isTrue();
    }

    @Test
    void aSecretThatThisAccountLacksFailsTheCheckButStopsNoOtherCommand() throws IOException {
        Result result = check("notices:\n  webhooks:\n    chat: {url-file: 'https://localhost/hunter2'}");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("corewarden.yaml:3: notices.webhooks.chat.url-file", "is missing");
        assertThat(result + " " + site()).doesNotContain("hunter2");
    }

    @Test
    void aWrongTemplateIsPlacedInItsOwnFile() throws IOException {
        Files.writeString(
                Files.createDirectory(directory.resolve("words")).resolve("loan.txt"), "Subject: x\n\n{{raeson}}");

        assertThat(check("notices: {templates: words}").err()).contains("loan.txt:3: there is no {{raeson}}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mail: {from: a@b, domain: b}|Give either",
                "mail: {sendmail: /bin/sh, smtp: {host: localhost}, from: a@b, domain: b}|not both",
                "mail: {sendmail: /bin/sh, domain: b}|mail.from: missing",
                "mail: {sendmail: /bin/sh, from: a@b}|nobody has an address",
                "mail: {sendmail: /bin/sh -t, from: a@b, domain: b}|Give its path alone",
                "mail: {sendmail: /bin/sh, from: -oQ@b, domain: b}|not one plain mail address",
                "mail: {sendmail: /bin/sh, from: a@b, domain: \"@b\"}|what follows the @",
                "mail: {sendmail: /bin/sh, from: a@b, users: {bob: \"b@c, d@e\"}}|users.bob: 'b@c, d@e' is not one",
                "mail: {smtp: {host: \"localhost:25\"}}|its port as 'port'",
                "mail: {smtp: {host: localhost, user: u}}|Give both user and password-file",
                "mail: {smtp: {host: localhost, user: u, password: hunter2}}|name that with password-file",
                "mail: {smtp: {host: localhost, user: u, password-file: p, security: none}}|plain text",
                "mail: {smtp: {host: localhost, ca-file: corewarden.yaml}, from: a@b, domain: b}|readable PEM file",
                "webhooks: {chat: {url: \"https://localhost/hunter2\"}}|name that with url-file",
                "webhooks: {\"https://localhost/hunter2\": {}}|Rename it",
                "webhooks: {chat: {}}|url-file: missing",
                "templates: nowhere|not a directory",
                "gahter: 1s|gather"
            })
    void aMistakeIsGivenWithItsLineAndCure(String line, String cure) throws IOException {
        Result result = check("notices:\n  " + line);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("corewarden.yaml:2: notices.", cure).doesNotContain("hunter2");
    }

    private Result check(String yaml) throws IOException {
        return new Shell(directory).configured(yaml).run("check-config", "corewarden.yaml");
    }

    private Site site() {
        return Site.find(new Host(Map.of(), directory, false, directory.resolve("system.yaml")));
    }
}
