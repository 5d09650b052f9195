package io.corewarden.engine.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.Policy;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Builds plugins as an integrator would. */
final class Jars {

    private Jars() {}

    /** Compiles with the JDK and the homes of {@code libraries} alone, and gives the compiler's complaints. */
    static String compile(List<Path> sources, Path classes, Class<?>... libraries) {
        String path = Arrays.stream(libraries).map(Jars::home).collect(Collectors.joining(File.pathSeparator));
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", path, "-d", classes.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments.toArray(String[]::new));
        return exit == 0 ? "" : said.toString(StandardCharsets.UTF_8);
    }

    /** A jar with the one class {@code Main}, a factory of this body, which may use {@code libraries}. */
    static void plugin(Path jar, Path scratch, String body, Class<?>... libraries) throws IOException {
        Path classes = Files.createTempDirectory(scratch, "classes");
        Path source = Files.writeString(
                Files.createTempDirectory(scratch, "source").resolve("Main.java"),
                "import io.corewarden.api.*; public class Main implements PolicyFactory {" + body + "}");
        Class<?>[] path =
                Stream.concat(Stream.of(Policy.class), Stream.of(libraries)).toArray(Class<?>[]::new);
        assertThat(compile(List.of(source), classes, path)).isEmpty();
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services"))
                        .resolve("io.corewarden.api.PolicyFactory"),
                "Main\r\n");
        Files.writeString(classes.resolve("word.txt"), jar.getFileName().toString());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Path file : filesIn(classes)) {
                out.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
    }

    static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private static String home(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
