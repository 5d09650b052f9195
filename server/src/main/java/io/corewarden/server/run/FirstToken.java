package io.corewarden.server.run;

import io.corewarden.console.access.Caller;
import io.corewarden.console.access.Token;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.broker.SecretFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** The operator's token that a site gets at its first start. */
record FirstToken(String secret, Path file) {

    static final String NAME = "admin";

    /** Empty at a site that has ever had a token, so that one which revokes them all stays without. */
    static Optional<FirstToken> make(TokenFiles tokens, Instant now) throws IOException {
        if (Files.exists(tokens.directory())) {
            return Optional.empty();
        }
        Token.Issued issued = Token.issue(new Caller(NAME, Asker.Role.OPERATOR, null), now, null);
        try {
            tokens.add(issued.token());
        } catch (FileAlreadyExistsException anotherConsoleWasFirst) {
            return Optional.empty();
        }
        SecretFiles.replace(tokens.firstTokenFile(), issued.secret() + "\n");
        return Optional.of(new FirstToken(issued.secret(), tokens.firstTokenFile()));
    }

    /** The token itself is for a terminal alone: any other output ends up in a log, which others read. */
    String announcement(String url, boolean onTerminal) {
        return onTerminal
                ? "%nLog in at %s with this operator's token, which is shown only now:%n%n    %s%n%nIt is also in %s; delete that file once you have kept it.%n"
                        .formatted(url, secret, file)
                : "Log in at %s with the operator's token in %s; delete that file once you have kept it."
                        .formatted(url, file);
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
