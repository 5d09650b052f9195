package io.corewarden.executor.saved;

import io.corewarden.executor.scheduler.Listing;
import java.util.List;

/** Reads one scheduler's saved listings, to show what would be understood of a cluster without being on it. */
public interface ListingReader {

    /**
     * Any number of files, of jobs or of nodes, which are told apart by their content. A job or node that cannot be
     * read is a problem in the listing. A file that is cut short, or is neither kind, is {@link SavedFile#refused}.
     */
    Listing read(List<SavedFile> files) throws UnreadableListingException;

    /** The commands whose output it reads, to end the sentence "Save the output of ...". */
    String wanted();
}
