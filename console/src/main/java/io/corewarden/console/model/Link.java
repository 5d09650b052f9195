package io.corewarden.console.model;

import io.corewarden.bus.Message;
import io.corewarden.console.live.Survey;
import java.util.List;
import java.util.Optional;

/** The model's way to the bus. */
public interface Link {
    /** Whether the present has been read, so that what is missing from it does not exist. */
    boolean knowsPresent();

    boolean knowsPast();

    /** Why the model is not being fed, with the cure. */
    Optional<String> trouble();

    /** How many records were passed over because they could not be read. */
    long unreadable();

    Survey survey();

    /** Writes all of them or none, or throws {@link io.corewarden.console.ask.RefusedException}. */
    void write(List<Message> messages);
}
