package io.corewarden.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file system in memory over a directory, in a mount namespace that ends when this is closed or this JVM dies. */
final class SmallDisk implements AutoCloseable {

    private static final String KEEP = "mount -t tmpfs -o size=$1,mode=700 tmpfs \"$0\" && echo up && exec cat";

    private final Path directory;
    private final Process keeper;

    SmallDisk(Path directory, String size) throws IOException {
        this.directory = Files.createDirectories(directory);
        keeper = new ProcessBuilder(
                        "unshare", "--mount", "--propagation=private", "sh", "-c", KEEP, "" + directory, size)
                .redirectErrorStream(true)
                .start();
        assertThat(keeper.inputReader(UTF_8).readLine()).isEqualTo("up");
    }

    /** The same command, in the same process, where the directory is this disk. */
    List<String> around(List<String> command) {
        return Stream.concat(Stream.of("nsenter", "--mount", "--target", "" + keeper.pid()), command.stream())
                .toList();
    }

    /** Leads to the file that such a command finds at this path. */
    Path fromOutside(Path file) {
        return Path.of("/proc/" + keeper.pid() + "/root" + file);
    }

    void fill() {
        assertThatIOException().isThrownBy(() -> {
            try (InputStream zeros = Files.newInputStream(Path.of("/dev/zero"));
                    OutputStream filler = Files.newOutputStream(filler())) {
                zeros.transferTo(filler);
            }
        });
    }

    void free() throws IOException {
        Files.deleteIfExists(filler());
    }

    void wipe() throws IOException, InterruptedException {
        List<String> command = around(List.of("find", "" + directory, "-mindepth", "1", "-delete"));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    private Path filler() {
        return fromOutside(directory.resolve("filler"));
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
    }
}
