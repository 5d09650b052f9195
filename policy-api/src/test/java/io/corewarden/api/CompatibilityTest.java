package io.corewarden.api;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the API to the jar in {@code baseline/}, with japicmp. Run it with {@code -Dapi.baseline=renew} to make the
 * present API the baseline, which a release does.
 */
class CompatibilityTest {

    private static final Path MODULE = Path.of(System.getProperty("corewarden.root"), "policy-api");
    private static final Path SOURCES = MODULE.resolve("src/main/java/io/corewarden/api");
    private static final Path BASELINE = MODULE.resolve("baseline/corewarden-policy-api.jar");

    /** Every other interface is the engine's to implement, and so may gain methods. */
    private static final Set<String> IMPLEMENTED_BY_PLUGINS =
            Set.of(Policy.class.getName(), PolicyFactory.class.getName());

    private record Edit(String file, String from, String to) {}

    @TempDir
    private Path scratch;

    @Test
    void aPluginBuiltAgainstTheBaselineStillLinksAndCompiles() throws Exception {
        Path present = jarOf();
        if ("renew".equals(System.getProperty("api.baseline"))) {
            Files.write(BASELINE, Files.readAllBytes(present));
        }

        assertThat(breaksIn(present))
                .as("changes that break plugins. Add to the API, and take nothing away")
                .isEmpty();
    }

    @Test
    void plantedBreaksAreCaughtAndAdditionsAreNot() throws Exception {
        Path planted = jarOf(
                new Edit("Job.java", "String queue();", ""),
                new Edit("Load.java", "double usedCpus();", "float usedCpus();"),
                new Edit("Hazard.java", "GPU,", ""),
                new Edit("PolicyFactory.java", "String name();", "String name(); int version();"),
                new Edit("PolicyFactory.java", "String name();", "String name(); default int age() { return 0; }"),
                new Edit("Node.java", "String name();", "String name(); String rack();"));

        assertThat(breaksIn(planted))
                .containsExactlyInAnyOrder(
                        "Job.queue: METHOD_REMOVED",
                        "Load.usedCpus: METHOD_RETURN_TYPE_CHANGED",
                        "Hazard.GPU: FIELD_REMOVED",
                        "PolicyFactory.version: METHOD_ADDED_TO_INTERFACE");
    }

    private static List<String> breaksIn(Path jar) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setNoAnnotations(true);
        List<String> breaks = new ArrayList<>();
        for (JApiClass type : new JarArchiveComparator(options)
                .compare(new JApiCmpArchive(BASELINE.toFile(), "baseline"), new JApiCmpArchive(jar.toFile(), "now"))) {
            breaks.addAll(breaks(type, "", type));
            type.getInterfaces()
                    .forEach(parent -> breaks.addAll(breaks(type, " as " + parent.getFullyQualifiedName(), parent)));
            breaks.addAll(breaks(type, "'s superclass", type.getSuperclass()));
            type.getConstructors().forEach(constructor -> breaks.addAll(breaks(type, ".<init>", constructor)));
            type.getMethods().forEach(method -> breaks.addAll(breaks(type, "." + method.getName(), method)));
            type.getFields().forEach(field -> breaks.addAll(breaks(type, "." + field.getName(), field)));
        }
        return breaks;
    }

    private static List<String> breaks(JApiClass type, String member, JApiCompatibility part) {
        String name = type.getFullyQualifiedName();
        return part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .map(JApiCompatibilityChange::getType)
                .filter(change -> IMPLEMENTED_BY_PLUGINS.contains(name) || !onlyBreaksImplementers(change))
                .map(change -> name.substring(name.lastIndexOf('.') + 1) + member + ": " + change)
                .toList();
    }

    private static boolean onlyBreaksImplementers(JApiCompatibilityChangeType change) {
        return change == JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE
                || change == JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
    }

    /** Compiles the API with nothing but the JDK and its nullness marks. */
    private Path jarOf(Edit... edits) throws Exception {
        Path sources = Files.createDirectory(scratch.resolve("sources"));
        Path classes = Files.createDirectory(scratch.resolve("classes"));
        Path marks = Path.of(NullMarked.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                marks.toString(),
                "-d",
                classes.toString()));
        for (Path source : filesIn(SOURCES)) {
            arguments.add(
                    Files.copy(source, sources.resolve(source.getFileName())).toString());
        }
        for (Edit edit : edits) {
            String text = Files.readString(sources.resolve(edit.file()));
            assertThat(text).contains(edit.from());
            Files.writeString(sources.resolve(edit.file()), text.replace(edit.from(), edit.to()));
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        Path jar = scratch.resolve("api.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Path file : filesIn(classes)) {
                ZipEntry entry = new ZipEntry(classes.relativize(file).toString());
                // So that renewing an unchanged API changes no byte.
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                out.putNextEntry(entry);
                Files.copy(file, out);
            }
        }
        return jar;
    }

    private static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
