package io.corewarden.deploy.kube;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a program ended, and what it printed. */
record Tool(int exitCode, String out, String err) {

    static final Path DEPLOY = Path.of(System.getProperty("corewarden.root"), "deploy");

    static Tool run(String... words) {
        return run(new ProcessBuilder(words));
    }

    static Tool run(List<String> words) {
        return run(new ProcessBuilder(words));
    }

    static Tool run(ProcessBuilder builder) {
        try {
            Path out = Files.createTempFile("corewarden-", ".out");
            Path err = Files.createTempFile("corewarden-", ".err");
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(10, TimeUnit.MINUTES))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Tool(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Its output, if it succeeded. */
    String succeeds() {
        assertThat(exitCode).as(out + err).isZero();
        return out;
    }
}
