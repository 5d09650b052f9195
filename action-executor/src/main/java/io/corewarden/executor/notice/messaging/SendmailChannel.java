package io.corewarden.executor.notice.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.Channel;
import io.corewarden.executor.notice.DeliveryException;
import jakarta.mail.MessagingException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Hands each mail to the host's own mail system, with no shell, and kills that at the deadline. */
record SendmailChannel(Path program, Mails mails, Duration deadline) implements Channel {

    /** From sysexits.h: bad usage, bad data, no such user, no such host. */
    private static final Set<Integer> LASTING = Set.of(64, 65, 67, 68);

    private static final Set<String> INHERITED = Set.of("PATH", "HOME", "TZ");
    private static final int MAX_OUTPUT_BYTES = 200;
    private static final long LAST_WORDS_MILLIS = 1_000;

    @Override
    public void send(String recipient, Batch batch) throws DeliveryException {
        Process process = null;
        try {
            byte[] mail = compose(recipient, batch);
            process = start(recipient);
            await(process, mail);
        } catch (IOException | MessagingException e) {
            throw DeliveryException.lasting(
                    program + " could not be run (" + e.getMessage() + "). Check notices.mail.sendmail.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw DeliveryException.passing("the executor is stopping.");
        } finally {
            if (process != null && process.isAlive()) {
                List<ProcessHandle> children = process.descendants().toList();
                process.toHandle().destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    /** Sendmail takes the host's own line ends. */
    private byte[] compose(String recipient, Batch batch) throws MessagingException, IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        mails.compose(recipient, batch).writeTo(bytes);
        return bytes.toString(UTF_8).replace("\r\n", "\n").getBytes(UTF_8);
    }

    /** With -i a lone dot does not end the mail, and without -t no header names a recipient. */
    private Process start(String recipient) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(program.toString(), "-i", "-f", mails.from().text(), "--", recipient);
        builder.environment().keySet().retainAll(INHERITED);
        return builder.redirectErrorStream(true).start();
    }

    private void await(Process process, byte[] mail) throws InterruptedException, DeliveryException {
        Future<String> output = inBackground(() -> {
            try (InputStream stream = process.getInputStream()) {
                String head = new String(stream.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
                stream.transferTo(OutputStream.nullOutputStream());
                return head;
            }
        });
        Future<Boolean> written = inBackground(() -> {
            try (OutputStream stream = process.getOutputStream()) {
                stream.write(mail);
            }
            return true;
        });
        if (!process.waitFor(deadline.toMillis(), MILLISECONDS)) {
            throw DeliveryException.passing(program + " did not finish in " + Durations.format(deadline)
                    + " and was killed. Check the host's mail system.");
        }
        int code = process.exitValue();
        if (code != 0) {
            String why = program + " ended with " + code + " ("
                    + Text.printable(resultOf(output, "").strip(), MAX_OUTPUT_BYTES)
                    + "). Check the address and the host's mail log.";
            throw LASTING.contains(code) ? DeliveryException.lasting(why) : DeliveryException.passing(why);
        }
        if (!resultOf(written, false)) {
            throw DeliveryException.passing(program + " ended without reading the mail. Check notices.mail.sendmail.");
        }
    }

    /** A child that sendmail left behind may keep a pipe open. */
    private static <T> T resultOf(Future<T> task, T otherwise) throws InterruptedException {
        try {
            return task.get(LAST_WORDS_MILLIS, MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return otherwise;
        }
    }

    private static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "executor-sendmail");
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
