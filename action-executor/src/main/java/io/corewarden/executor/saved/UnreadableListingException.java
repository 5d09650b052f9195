package io.corewarden.executor.saved;

/** A file is not a listing that can be read. The message names the file and the cause. */
public final class UnreadableListingException extends Exception {

    private static final long serialVersionUID = 1;

    UnreadableListingException(String why) {
        super(why);
    }
}
