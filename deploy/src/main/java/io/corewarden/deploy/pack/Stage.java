package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** A product's files, as a tarball has them: at first for any machine, and after {@link #addRuntime} for this kind. */
final class Stage {

    private final Release release;
    private final Product product;
    private final Path directory;
    private final Repository repository;

    Stage(Release release, Product product, Path work, Repository repository) {
        this.release = release;
        this.product = product;
        this.directory = work.resolve(product.packageName);
        this.repository = repository;
    }

    Release release() {
        return release;
    }

    Product product() {
        return product;
    }

    Path directory() {
        return directory;
    }

    void layOut() throws IOException {
        layOutAgent();
        copy("LICENSE", "share/doc/LICENSE");
        Map<String, String> pages = new ManPages(release).of(product, directory.resolve("corewarden-agent"));
        for (Map.Entry<String, String> page : pages.entrySet()) {
            Trees.write(directory.resolve("share/man/man1/" + page.getKey() + ".1"), page.getValue());
        }
        for (String unit : product.units) {
            Trees.write(
                    directory.resolve("share/systemd/" + unit),
                    Files.readString(release.checkout().resolve("deploy/systemd/" + unit))
                            .replace(product.home(), "/opt/" + product.packageName));
        }
        if (product == Product.SERVER) {
            copy("corewarden", "corewarden");
            copy("server/target/quarkus-app", "server");
            copy("docs", "share/doc/manual");
            copy("schemas/corewarden.schema.json", "share/corewarden.schema.json");
            copy("deploy/prometheus/alerts.yml", "share/prometheus/alerts.yml");
            copy("deploy/grafana", "share/grafana");
        }
    }

    /** By the jar's own list, since its directory may also hold what an earlier build needed. */
    private void layOutAgent() throws IOException {
        List<String> names = new ArrayList<>(List.of("corewarden-agent", "corewarden-agent.jar"));
        Path built = release.checkout().resolve("node-agent/target");
        try (JarFile jar = new JarFile(built.resolve("corewarden-agent.jar").toFile())) {
            String classPath = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            names.addAll(List.of(classPath.split(" ", -1)));
        }
        for (String name : names) {
            Trees.copy(built.resolve(name), directory.resolve(name));
        }
    }

    void addRuntime() throws IOException {
        JavaRuntime.link(product, directory.resolve("runtime"));
        for (Path file : Trees.files(directory)) {
            if (file.toString().matches(".*rocksdbjni[^/]*\\.jar")) {
                dropOtherPlatforms(file);
            }
        }
        Trees.setTimes(directory, release.time());
    }

    /** RocksDB's jar has its library for fourteen platforms, in 70 MB. */
    private void dropOtherPlatforms(Path jar) throws IOException {
        String platform = release.processor().equals("x86_64") ? "linux64" : "linux-" + release.processor();
        Path smaller = Path.of(jar + ".new");
        try (ZipFile whole = ZipFile.builder().setPath(jar).get();
                ZipArchiveOutputStream kept = new ZipArchiveOutputStream(smaller)) {
            whole.copyRawEntries(
                    kept,
                    entry -> !entry.getName().startsWith("librocksdbjni-")
                            || entry.getName().equals("librocksdbjni-" + platform + ".so"));
        }
        Files.move(smaller, jar, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Writes the notices and the bill of materials for the files as they are now, and gives the bill. */
    Path describe() throws IOException {
        List<Library> libraries = Library.in(directory, repository);
        Trees.write(directory.resolve("share/doc/THIRD-PARTY.txt"), Notices.of(libraries, directory));
        Path bill = directory.resolve("share/doc/bom.cdx.json");
        Trees.write(bill, BillOfMaterials.of(this, libraries));
        return bill;
    }

    private void copy(String from, String to) throws IOException {
        Trees.copy(release.checkout().resolve(from), directory.resolve(to));
    }
}
