package io.corewarden.server.run;

import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.messaging.LiveDesk;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console's model. One that cannot start says why to whoever asks, and leaves the other roles running. */
final class ConsoleDesk implements Desk {

    private static final Logger LOG = System.getLogger(ConsoleDesk.class.getName());

    private volatile @Nullable LiveDesk live;
    private volatile String whyNot = "The console is not running. Try again shortly.";

    void start(Running running) {
        try {
            live = LiveDesk.start(
                    running.bus(), running.launch().site().dataDir().resolve("console"), Clock.systemUTC());
        } catch (RefusedException e) {
            whyNot = String.valueOf(e.getMessage());
            LOG.log(Level.ERROR, whyNot);
        } catch (RuntimeException | LinkageError e) {
            whyNot = "The console could not start. The server's log has the cause.";
            LOG.log(Level.ERROR, whyNot, e);
        }
    }

    void stop() {
        LiveDesk desk = live;
        live = null;
        if (desk != null) {
            desk.close();
        }
    }

    /** Why it is not ready, if it is not. */
    Optional<String> trouble() {
        LiveDesk desk = live;
        if (desk == null) {
            return Optional.of(whyNot);
        }
        return desk.isReady() ? Optional.empty() : Optional.of("It is still reading the topics.");
    }

    @Override
    public Questions questions(Asker asker) {
        return live().questions(asker);
    }

    @Override
    public Steering steering(Asker asker) {
        return live().steering(asker);
    }

    private LiveDesk live() {
        LiveDesk desk = live;
        if (desk == null) {
            throw new RefusedException(RefusedException.Kind.UNAVAILABLE, whyNot);
        }
        return desk;
    }
}
