package io.corewarden.executor;

import io.corewarden.bus.Message;
import java.util.List;

/** The executor's way to the bus. It is called from several threads at once, none of which acts on jobs. */
@FunctionalInterface
public interface Bus {

    /** Writes the messages in order and returns once all are stored. It may block, but must heed an interrupt. */
    void send(List<Message> messages) throws Exception;
}
