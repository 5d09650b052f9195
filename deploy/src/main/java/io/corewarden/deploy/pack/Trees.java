package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Files and directories. */
final class Trees {

    private Trees() {}

    /** The root and all below it, each directory before what it holds. */
    static List<Path> all(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.sorted().toList();
        }
    }

    static List<Path> files(Path root) throws IOException {
        return all(root).stream()
                .filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
    }

    static Path emptied(Path directory) throws IOException {
        if (Files.exists(directory)) {
            for (Path path :
                    all(directory).stream().sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        return Files.createDirectories(directory);
    }

    /** Of a file or a directory. Scripts become executable, whatever the checkout's file system made of them. */
    static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(Objects.requireNonNull(copy.getParent()));
            Files.copy(file, copy);
            boolean launcher = String.valueOf(copy.getFileName()).matches("corewarden(-agent)?");
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString(launcher ? "rwxr-xr-x" : "rw-r--r--"));
        }
    }

    static void write(Path file, String text) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.writeString(file, text);
    }

    static void setTimes(Path root, Instant time) throws IOException {
        for (Path file : files(root)) {
            Files.setLastModifiedTime(file, FileTime.from(time));
        }
    }

    static String digest(String algorithm, Path file) throws IOException {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(Files.readAllBytes(file)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
