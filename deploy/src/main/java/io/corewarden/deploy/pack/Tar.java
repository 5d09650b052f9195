package io.corewarden.deploy.pack;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A .tar.gz, in the GNU form that dpkg takes too. */
final class Tar {

    private Tar() {}

    static void write(List<Item> items, Instant time, Path file) throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(
                new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), 1 << 16))) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
            for (Item item : items) {
                TarArchiveEntry entry = entryOf(item);
                entry.setNames("root", "root");
                entry.setModTime(FileTime.from(time));
                tar.putArchiveEntry(entry);
                if (item instanceof Item.File regular) {
                    Files.copy(regular.source(), tar);
                }
                tar.closeArchiveEntry();
            }
        }
    }

    private static TarArchiveEntry entryOf(Item item) throws IOException {
        String name = item.path().startsWith("/") ? "." + item.path() : item.path();
        if (item instanceof Item.File file) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setMode(file.mode());
            entry.setSize(Files.size(file.source()));
            return entry;
        }
        if (item instanceof Item.Link link) {
            TarArchiveEntry entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
            entry.setLinkName(link.target());
            return entry;
        }
        return new TarArchiveEntry(name.endsWith("/") ? name : name + "/");
    }
}
