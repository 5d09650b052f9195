package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayInputStream;
import java.util.List;

/** PBS's saved listings, for {@code inspect}. */
public final class PbsListings implements ListingReader {

    @Override
    public String wanted() {
        return "qstat -f -w -t and pbsnodes -av";
    }

    @Override
    public Listing read(List<SavedFile> files) throws UnreadableListingException {
        SavedText saved = new SavedText();
        for (SavedFile file : files) {
            try {
                // One byte to a character, so that no value looks longer than it was when qstat folded it.
                saved.add("", new ByteArrayInputStream(file.text().getBytes(ISO_8859_1)));
            } catch (SchedulerException e) {
                throw file.refused("cannot be read: " + (e.getCause() == null ? e : e.getCause()).getMessage());
            }
        }
        return saved.listing();
    }
}
