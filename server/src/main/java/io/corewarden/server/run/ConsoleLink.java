package io.corewarden.server.run;

import io.corewarden.console.access.Caller;
import io.corewarden.console.access.Token;
import io.corewarden.console.ask.Asker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

/** The demo's way in. */
public final class ConsoleLink {

    private static final String NAME = "demo";

    private ConsoleLink() {}

    /** Makes an operator's token. It rides in the link's fragment, which browsers send to no server. */
    public static String loggedIn(Launch launch) {
        Token.Issued issued = Token.issue(new Caller(NAME, Asker.Role.OPERATOR, null), Instant.now(), null);
        TokenFiles tokens = new TokenFiles(launch.site());
        try {
            tokens.revoke(NAME);
            tokens.add(issued.token());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Front(launch).url() + "/login#token=" + issued.secret();
    }
}
