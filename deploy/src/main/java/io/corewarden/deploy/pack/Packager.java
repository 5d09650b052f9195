package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Writes every package to {@code deploy/target/packages}, with a runtime cut from the JDK that runs this. */
public final class Packager {

    private static final long MAX_AGENT_BYTES = 50_000_000;

    private final Release release;
    private final Path out;
    private final Path work;

    private Packager(Release release) throws IOException {
        this.release = release;
        this.out = Trees.emptied(release.checkout().resolve("deploy/target/packages"));
        this.work = Trees.emptied(release.checkout().resolve("deploy/target/stage"));
    }

    /** The checkout and the version. */
    public static void main(String[] arguments) throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IOException("The packages hold this machine's Java, so they must be made on Linux.");
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        new Packager(new Release(Path.of(arguments[0]).toRealPath(), arguments[1], now)).packAll();
    }

    private void packAll() throws IOException {
        Repository repository = Repository.ofClassPath(System.getProperty("java.class.path"));
        Stage agent = new Stage(release, Product.AGENT, work, repository);
        Stage server = new Stage(release, Product.SERVER, work, repository);
        for (Stage stage : List.of(agent, server)) {
            stage.layOut();
            finish(stage, "any");
            stage.addRuntime();
        }
        Rehearsal.archiveClasses(server.directory(), agent.directory(), work.resolve("rehearsal"));
        for (Stage stage : List.of(agent, server)) {
            finish(stage, "linux-" + release.processor());
            SystemPackage contents = SystemPackage.of(stage);
            Deb.write(contents, out, work);
            Rpm.write(contents, out);
        }
        report();
    }

    private void finish(Stage stage, String platform) throws IOException {
        String top = stage.product().packageName + "-" + release.version();
        Files.copy(stage.describe(), out.resolve(top + "-" + platform + ".cdx.json"));
        Tar.write(Item.under(stage.directory(), top), release.time(), out.resolve(top + "-" + platform + ".tar.gz"));
    }

    private void report() throws IOException {
        StringBuilder sums = new StringBuilder();
        for (Path file : Trees.files(out)) {
            String name = String.valueOf(file.getFileName());
            System.out.printf("%6.1f MB  %s%n", Files.size(file) / 1e6, file);
            if (name.startsWith(Product.AGENT.packageName) && Files.size(file) > MAX_AGENT_BYTES) {
                throw new IOException(name + " is over 50 MB. Look for a new dependency of the agent.");
            }
            sums.append(Trees.digest("SHA-256", file) + "  " + name + "\n");
        }
        Files.writeString(out.resolve("SHA256SUMS"), sums, UTF_8);
    }
}
