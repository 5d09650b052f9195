package io.corewarden.server.cli;

import io.corewarden.executor.gridengine.SavedXml;
import io.corewarden.executor.pbs.PbsListings;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.slurm.SavedListings;
import io.corewarden.server.config.SchedulerKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the files given to {@code inspect}. What it refuses is bad input, and the message says what to save instead. */
final class SavedFiles {

    private SavedFiles() {}

    static Listing read(List<Path> paths, SchedulerKind kind) {
        List<SavedFile> files = List.of();
        try {
            files = load(paths);
            return readerOf(kind).read(files);
        } catch (UnreadableListingException e) {
            for (SchedulerKind other : SchedulerKind.values()) {
                if (other != kind && !files.isEmpty() && tryAs(other, files).isPresent()) {
                    throw new UsageException(
                            e.getMessage() + ". It reads with --scheduler " + other.label() + ".\n" + cure(kind), e);
                }
            }
            throw new UsageException(e.getMessage() + ".\n" + cure(kind), e);
        }
    }

    /** As the listings of whichever scheduler printed them. If that is none, the site's own says what is wrong. */
    static Listing readAny(List<Path> paths, Optional<SchedulerKind> own) {
        List<String> complaints = new ArrayList<>();
        List<SchedulerKind> told = own.map(List::of).orElse(List.of(SchedulerKind.values()));
        try {
            List<SavedFile> files = load(paths);
            for (SchedulerKind kind : SchedulerKind.values()) {
                try {
                    return readerOf(kind).read(files);
                } catch (UnreadableListingException e) {
                    if (told.contains(kind)) {
                        complaints.add("for " + kind.label() + ", " + e.getMessage() + ". " + cure(kind));
                    }
                }
            }
        } catch (UnreadableListingException e) {
            complaints.add(e.getMessage() + ".");
            told.forEach(kind -> complaints.add(cure(kind)));
        }
        throw new UsageException(String.join("\n", complaints));
    }

    private static List<SavedFile> load(List<Path> paths) throws UnreadableListingException {
        List<SavedFile> files = new ArrayList<>();
        for (Path path : paths) {
            files.add(SavedFile.read(path));
        }
        return files;
    }

    private static Optional<Listing> tryAs(SchedulerKind kind, List<SavedFile> files) {
        try {
            return Optional.of(readerOf(kind).read(files));
        } catch (UnreadableListingException e) {
            return Optional.empty();
        }
    }

    private static String cure(SchedulerKind kind) {
        return "Save the output of " + readerOf(kind).wanted();
    }

    private static ListingReader readerOf(SchedulerKind kind) {
        return switch (kind) {
            case SLURM -> new SavedListings();
            case PBS -> new PbsListings();
            case GRIDENGINE -> new SavedXml();
        };
    }
}
