package io.corewarden.server.run;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import io.corewarden.console.access.Token;
import io.corewarden.console.access.Tokens;
import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The console's tokens, each in a file of its name. So the command and a running server need no lock between them. */
public final class TokenFiles implements Tokens {

    private static final String SUFFIX = ".json";
    private static final int MAX_BYTES = 4096;
    private static final int FORMAT = 1;

    /** A file's content. A later format may restrict its token in a way that this release cannot see. */
    record Stored(int format, Token token) {}

    private final Path directory;

    public TokenFiles(Site site) {
        this.directory = site.dataDir().resolve("console/tokens");
    }

    public Path directory() {
        return directory;
    }

    /** Where the token of the first start waits for its admin. */
    public Path firstTokenFile() {
        return directory.resolveSibling("first-token");
    }

    /** A file that cannot be read, or is of a later release, lets nobody in. */
    @Override
    public Optional<Token> named(String name) {
        try (InputStream file = Files.newInputStream(fileOf(name))) {
            return Optional.of(Json.read(file.readNBytes(MAX_BYTES), Stored.class))
                    .filter(stored -> stored.format() == FORMAT)
                    .map(Stored::token)
                    .filter(token -> token.name().equals(name));
        } catch (IOException | UnreadableRecordException e) {
            return Optional.empty();
        }
    }

    /** In order, and with those whose files are damaged. */
    public List<String> names() throws IOException {
        if (Files.notExists(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(SUFFIX))
                    .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                    .filter(Token::isName)
                    .sorted()
                    .toList();
        }
    }

    /** Throws {@link java.nio.file.FileAlreadyExistsException} if the name is taken. */
    public void add(Token token) throws IOException {
        SecretFiles.directory(directory);
        SecretFiles.create(fileOf(token.name()), Json.text(new Stored(FORMAT, token)) + "\n");
    }

    /** Whether there was one. */
    public boolean revoke(String name) throws IOException {
        if (!Token.isName(name) || !Files.deleteIfExists(fileOf(name))) {
            return false;
        }
        if (name.equals(FirstToken.NAME)) {
            Files.deleteIfExists(firstTokenFile());
        }
        return true;
    }

    private Path fileOf(String name) {
        return directory.resolve(name + SUFFIX);
    }
}
