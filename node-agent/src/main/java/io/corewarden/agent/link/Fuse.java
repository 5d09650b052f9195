package io.corewarden.agent.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corewarden.bus.text.Durations;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Closes a socket whose peer takes too long. A socket's own timeout covers neither a write nor a slow drip. */
final class Fuse {

    interface Talk<T> {
        T run() throws IOException;
    }

    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "fuse");
        thread.setDaemon(true);
        return thread;
    });

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private final Socket socket;
    private final Duration patience;
    private volatile boolean blown;

    /** Give it the socket under TLS, whose closing never waits. */
    Fuse(Socket socket, Duration patience) {
        this.socket = socket;
        this.patience = patience;
    }

    <T> T guard(Talk<T> talk) throws IOException {
        Future<?> alarm = TIMER.schedule(this::blow, patience.toMillis(), MILLISECONDS);
        try {
            return talk.run();
        } catch (IOException e) {
            throw blown ? new SocketTimeoutException("it did not answer in " + Durations.format(patience)) : e;
        } finally {
            alarm.cancel(false);
        }
    }

    void blow() {
        blown = true;
        try {
            socket.close();
        } catch (IOException ignored) {
            // Linux frees the descriptor whatever close returns.
        }
    }
}
