package io.corewarden.server.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.system.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks for secrets where another user or a log would have them: in what a test's own processes show and leave. */
final class Leaks implements AutoCloseable {

    /** A password or a key as we write them, and the part of a private key that is not the same in all. */
    private static final Pattern SECRET = Pattern.compile("[0-9a-f]{64}|(?<=BEGIN PRIVATE KEY-----\n.{48}).{16}");

    private final Set<String> secrets = ConcurrentHashMap.newKeySet();
    private final Set<String> commandLines = ConcurrentHashMap.newKeySet();
    private final List<Program> programs = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer stops.
    Leaks() {
        timer.scheduleWithFixedDelay(this::look, 0, 250, TimeUnit.MILLISECONDS);
    }

    Program watch(Program program) {
        programs.add(program);
        look();
        return program;
    }

    void keep(String secret) {
        secrets.add(secret);
    }

    void keepAllIn(String text) {
        List<String> found =
                SECRET.matcher(text).results().map(match -> match.group()).toList();
        assertThat(found).isNotEmpty();
        secrets.addAll(found);
    }

    void keepAllIn(Path file) throws IOException {
        keepAllIn(Files.readString(file));
    }

    private void look() {
        for (Program program : programs) {
            if (program.process().isAlive()) {
                // The launcher has become Java, or is about to.
                Path process = Path.of("/proc/" + program.process().pid());
                Stream.of("cmdline", "environ").forEach(name -> commandLines.add(contentOf(process.resolve(name))));
            }
        }
    }

    /** {@code roots} are judged as if all users could reach them. */
    void assertNone(Path... roots) throws IOException {
        look();
        assertThat(commandLines).anyMatch(line -> line.contains("-jar"));
        assertThat(commandLines).noneMatch(this::holdsSecret);
        assertThat(programs.stream().flatMap(program -> (program.out() + program.err()).lines()))
                .isNotEmpty()
                .noneMatch(this::holdsSecret);
        for (Path root : roots) {
            assertThat(readableByOthers(root)).noneMatch(file -> holdsSecret(contentOf(file)));
        }
    }

    private boolean holdsSecret(String text) {
        return secrets.stream().anyMatch(text::contains);
    }

    private static List<Path> readableByOthers(Path root) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return directory.equals(root) || allows(directory, GROUP_EXECUTE, OTHERS_EXECUTE)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && allows(file, GROUP_READ, OTHERS_READ)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private static boolean allows(Path path, PosixFilePermission... any) {
        try {
            return !Collections.disjoint(Files.getPosixFilePermissions(path), List.of(any));
        } catch (NoSuchFileException gone) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String contentOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
