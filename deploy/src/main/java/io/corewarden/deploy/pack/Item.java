package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One entry of a package. All are root's, and readable by everybody. */
sealed interface Item {

    String path();

    record Directory(String path) implements Item {}

    record Link(String path, String target) implements Item {}

    record File(String path, Path source, boolean executable) implements Item {
        int mode() {
            return executable ? 0755 : 0644;
        }
    }

    /** A directory and all in it, renamed to {@code name}. */
    static List<Item> under(Path directory, String name) throws IOException {
        List<Item> items = new ArrayList<>();
        for (Path source : Trees.all(directory)) {
            String path = Path.of(name).resolve(directory.relativize(source)).toString();
            if (Files.isSymbolicLink(source)) {
                items.add(new Link(path, Files.readSymbolicLink(source).toString()));
            } else if (Files.isDirectory(source)) {
                items.add(new Directory(path));
            } else {
                items.add(new File(path, source, Files.isExecutable(source)));
            }
        }
        return items;
    }
}
