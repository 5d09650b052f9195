package io.corewarden.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file system of 1 MiB over a directory, in a mount namespace that ends when this is closed or this JVM dies. */
final class SmallDisk implements AutoCloseable {

    private static final int BYTES = 1 << 20;
    private static final String KEEP = "mount -t tmpfs -o size=$1,mode=700 tmpfs \"$0\" && echo up && exec cat";

    private final Path directory;
    private final Process keeper;

    SmallDisk(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        keeper = new ProcessBuilder(
                        "unshare", "--mount", "--propagation=private", "sh", "-c", KEEP, "" + directory, "" + BYTES)
                .redirectErrorStream(true)
                .start();
        assertThat(keeper.inputReader(UTF_8).readLine()).isEqualTo("up");
    }

    /** The same command, in the same process, where the directory is this disk. */
    List<String> around(List<String> command) {
        return Stream.concat(Stream.of("nsenter", "--mount", "--target", "" + keeper.pid()), command.stream())
                .toList();
    }

    Path resolve(String file) {
        return Path.of("/proc/" + keeper.pid() + "/root" + directory, file);
    }

    void fill() {
        assertThatIOException().isThrownBy(() -> Files.write(resolve("filler"), new byte[BYTES]));
    }

    void free() throws IOException {
        Files.deleteIfExists(resolve("filler"));
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
    }
}
