package io.corewarden.server.run;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Deadline;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Site;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.RetriableException;

/**
 * A starting server's patience with the bus. It outwaits a broker that is away, hung, or behind a balancer that still
 * takes connections. A refusal, or a signal, ends the wait with a {@link BusException}.
 */
final class BusWait {

    private static final Logger LOG = System.getLogger(Server.class.getName());
    private static final Duration FOREVER = Duration.ofDays(36_500);

    private final Lifetime lifetime;
    private final Consumer<String> onWait;
    private String told = "";

    BusWait(Lifetime lifetime, Consumer<String> onWait) {
        this.lifetime = lifetime;
        this.onWait = onWait;
    }

    BusAddress forBus(Site site) {
        untilAnswered(() -> Bus.await(site, FOREVER, this::tell));
        return Bus.address(site);
    }

    void untilAnswered(Runnable question) {
        lifetime.interruptibly(() -> {
            Deadline never = Deadline.after(FOREVER);
            do {
                try {
                    question.run();
                    return;
                } catch (BusException e) {
                    if (!Failures.isCausedBy(e, RetriableException.class)) {
                        throw e;
                    }
                    tell(String.valueOf(e.getMessage()));
                }
            } while (never.pauseForRetry());
        });
    }

    void tell(String why) {
        if (!why.equals(told)) {
            LOG.log(Level.WARNING, "Waiting, since " + why);
            onWait.accept(why);
        }
        told = why;
    }
}
