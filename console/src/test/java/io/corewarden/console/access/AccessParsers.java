package io.corewarden.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.console.ask.Asker;
import io.corewarden.testing.fuzz.Parser;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

public final class AccessParsers {

    private AccessParsers() {}

    public static List<Parser> all() {
        String secret = "cw_admin_" + "0f".repeat(Secrets.LENGTH / 2);
        Token token = new Token("admin", Asker.Role.OPERATOR, null, Instant.EPOCH, null, Secrets.hash(secret));
        ConsoleSettings settings = new ConsoleSettings(
                9470,
                false,
                Optional.empty(),
                Set.of("head"),
                Duration.ofHours(1),
                Duration.ofHours(1),
                Optional.empty());
        Rules rules = new Rules(settings, new Logins(settings, name -> Optional.of(token), Clock.systemUTC()));
        return List.of(
                Parser.ofText("request headers", text -> {
                            if (rules.admit(knock(text)).isPresent()) {
                                assertThat(text).contains(secret);
                            }
                        })
                        .refusingWith(Refusal.class)
                        .from(
                                "POST\n/api/v1/pause\nhead:9470\nhttp://head:9470\nBearer " + secret + "\n",
                                "GET\n/login\n[::1]:9470\n\n\ncookie"),
                Parser.ofText(
                                "page to return to",
                                text -> assertThat(Pages.after(Pages.pathOf(text)))
                                        .startsWith("/")
                                        .doesNotStartWith("//")
                                        .doesNotContain("\\", "\t", "\n"))
                        .from("https://head:9470/jobs?user=alice"));
    }

    /** A part to a line. */
    private static Knock knock(String text) {
        String[] parts = (text + "\n".repeat(6)).split("\n", -1);
        return new Knock(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], "127.0.0.1");
    }
}
