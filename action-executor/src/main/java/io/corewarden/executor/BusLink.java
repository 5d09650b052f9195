package io.corewarden.executor;

import io.corewarden.bus.Message;
import io.corewarden.bus.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bus that may not be there yet, and may fail. */
final class BusLink {

    private final Trouble trouble = new Trouble("Writing to the bus");
    private volatile @Nullable Bus bus;
    private volatile boolean tried;

    void attach(Bus attached) {
        bus = attached;
    }

    /** Whether all of them are known to be stored. */
    boolean send(List<Message> messages) {
        Bus target = bus;
        if (target == null) {
            return false;
        }
        try {
            target.send(messages);
            trouble.worked();
            tried = true;
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            trouble.failed(Text.printable(e.toString(), 500));
            tried = true;
        }
        return false;
    }

    @Nullable
    String failure() {
        return tried ? trouble.cause() : "nothing has reached the bus yet";
    }
}
