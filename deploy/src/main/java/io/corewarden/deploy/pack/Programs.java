package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Child processes that must succeed. */
final class Programs {

    private Programs() {}

    /** Gives all that it printed. */
    static String run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        await(process, Duration.ofMinutes(1));
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command.command()) + " failed:\n" + output);
        }
        return output;
    }

    static void await(Process process, Duration patience) throws IOException {
        try {
            if (!process.waitFor(patience.toSeconds(), TimeUnit.SECONDS)) {
                throw new IOException("Process " + process.pid() + " does not end.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
