package io.corewarden.server.broker;

import io.corewarden.bus.Reloaded;
import io.corewarden.bus.SecretLines;
import io.corewarden.bus.sample.SigningSecrets;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Where a site's signing secrets are. Every method may throw a {@link BusException}.
 *
 * @param ours false for one that {@code bus.signing-secret-file} names, which is never made or changed here
 */
public record SigningSecretFile(Path path, boolean ours) {

    private static final String NAME = "signing.secret";
    private static final String HEADING =
            "# Corewarden's signing secrets, the newest first. Keep this readable by its owner alone.\n";

    public static SigningSecretFile of(Site site) {
        return of(site.bus(), site.dataDir().resolve("bus"));
    }

    static SigningSecretFile of(BusSettings settings, Path busDirectory) {
        return settings.signingSecrets()
                .map(named -> new SigningSecretFile(named, false))
                .orElseGet(() -> new SigningSecretFile(busDirectory.resolve(NAME), true));
    }

    public boolean isYetToBeMade() {
        return ours && Files.notExists(path);
    }

    public void makeIfMissing() {
        try {
            if (isYetToBeMade()) {
                SecretFiles.directory(Objects.requireNonNull(path.getParent()));
                SecretFiles.create(path, HEADING + Account.newPassword() + "\n");
            }
        } catch (IOException e) {
            // Unless another process was quicker.
            if (!(e instanceof FileAlreadyExistsException && Files.exists(path))) {
                throw cannotWrite(e);
            }
        }
    }

    public Reloaded<SigningSecrets> watch() {
        if (isYetToBeMade()) {
            throw new BusException("the signing secret " + path + " does not exist. Copy it from the broker's machine,"
                    + " or name the site's with bus.signing-secret-file.");
        }
        try {
            return Reloaded.from(path, SigningSecrets::read);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public SigningSecrets read() {
        return watch().get();
    }

    /** Puts a new secret before the others, and returns its id. */
    public String rotate() {
        List<String> secrets = new ArrayList<>(lines());
        if (secrets.size() == SecretLines.MAX_SECRETS) {
            throw new BusException("there are " + SecretLines.MAX_SECRETS + " signing secrets, which is the limit."
                    + " Revoke an old one first. See: corewarden credential list");
        }
        secrets.add(0, Account.newPassword());
        write(secrets);
        return SigningSecrets.idOf(secrets.get(0));
    }

    public void revoke(List<String> ids) {
        write(lines().stream()
                .filter(secret -> !ids.contains(SigningSecrets.idOf(secret)))
                .toList());
    }

    private List<String> lines() {
        try {
            return SecretLines.read(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void write(List<String> secrets) {
        try {
            SecretFiles.replace(path, HEADING + String.join("\n", secrets) + "\n");
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private BusException unreadable(IOException e) {
        return new BusException((ours ? "the signing secret: " : "bus.signing-secret-file: ") + e.getMessage(), e);
    }

    private BusException cannotWrite(IOException e) {
        return new BusException(
                "the signing secret cannot be written to " + path + " (" + Failures.reason(e)
                        + "). Run this as the server's account, with a data-dir that it can write.",
                e);
    }
}
