package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cyclonedx.model.License;
import org.cyclonedx.model.LicenseChoice;
import org.cyclonedx.util.LicenseResolver;

/**
 * A jar of somebody else's that a package really holds. Maven's tree of dependencies would not do: Quarkus adds to it
 * and leaves parts out.
 */
record Library(Coordinates name, Path file, List<License> licences) {

    private static final String QUARKUS_LIST = "server/quarkus-app-dependencies.txt";

    /** Fails for a jar whose origin or licence is unknown. */
    static List<Library> in(Path tree, Repository repository) throws IOException {
        Map<String, Coordinates> ofQuarkus = quarkusNames(tree.resolve(QUARKUS_LIST));
        List<Library> libraries = new ArrayList<>();
        for (Path file : Trees.files(tree)) {
            String path = tree.relativize(file).toString();
            String jar = String.valueOf(file.getFileName());
            if (!path.matches("(server/)?lib/.*\\.jar") || jar.contains("corewarden-")) {
                continue;
            }
            Coordinates name = ofQuarkus.containsKey(jar)
                    ? ofQuarkus.get(jar)
                    : repository.ofJar(jar).orElseThrow(() -> new IOException("Nothing says what " + path + " is."));
            List<License> licences =
                    repository.licencesOf(name).stream().map(Library::resolve).toList();
            if (licences.isEmpty()) {
                throw new IOException(name + " declares no licence, so it cannot be shipped.");
            }
            libraries.add(new Library(name, file, licences));
        }
        return libraries;
    }

    /** Each line is GROUP:ARTIFACT:CLASSIFIER:TYPE:VERSION. */
    private static Map<String, Coordinates> quarkusNames(Path list) throws IOException {
        Map<String, Coordinates> names = new HashMap<>();
        for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
            String[] parts = line.split(":", -1);
            Coordinates name = new Coordinates(parts[0], parts[1], parts[4], parts[2]);
            names.put(name.group() + "." + name.jarName(), name);
        }
        return names;
    }

    /** By its SPDX id where it has one. */
    private static License resolve(Repository.Declared declared) {
        return Stream.of(declared.name(), declared.url())
                .filter(text -> !text.isEmpty())
                .flatMap(text -> Stream.ofNullable(LicenseResolver.resolve(text, false)))
                .flatMap((LicenseChoice choice) -> Stream.ofNullable(choice.getLicenses()))
                .flatMap(List::stream)
                .findFirst()
                .orElseGet(() -> {
                    License licence = new License();
                    licence.setName(declared.name().isEmpty() ? declared.url() : declared.name());
                    if (!declared.url().isEmpty()) {
                        licence.setUrl(declared.url());
                    }
                    return licence;
                });
    }
}
