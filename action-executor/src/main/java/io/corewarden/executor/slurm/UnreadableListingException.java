package io.corewarden.executor.slurm;

/** A file is not a listing that can be read. The message names the file, the cause and the cure. */
public final class UnreadableListingException extends Exception {

    private static final long serialVersionUID = 1;

    UnreadableListingException(String why) {
        super(why);
    }
}
