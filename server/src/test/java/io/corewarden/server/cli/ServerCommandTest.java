package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What stops a server before anything has started. */
class ServerCommandTest {

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cluster: lab                                | server                | Add 'scheduler: slurm'
            cluster: lab                                | server --roles=judge  | not one of: broker, aggregator, engine, executor
            bus: {bootstrap-servers: '127.0.0.1:1'}     | server --roles=broker | Take broker out of --roles
            usage: {window: 25s}                        | server                | :1: usage.window: a roll-up (1m) must be a whole number
            usage: {window: 30s}                        | server --roles=engine | Set rails.stale-after to at least 1m
            executor: {allowed-actions: [notify, bill]} | server                | :1: executor.allowed-actions: 'bill' is not allowed
            """)
    void aMistakeIsExitTwoAndItsCure(String yaml, String command, String cure) throws Exception {
        Shell.Result result = new Shell(directory).configured(yaml).run(command.split(" "));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cure).doesNotContain("Exception");
    }

    @Test
    void aRoleThatRunsNoPoliciesGetsPastAMistakeInThemAndABusyPortIsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Shell.Result result = new Shell(directory)
                    .configured("policies: {gone: {}}")
                    .run("server", "--roles=broker", "--http=127.0.0.1:" + taken.getLocalPort());

            assertThat(result.exit()).isEqualTo(1);
            assertThat(result.err()).hasLineCount(1).contains("choose another address with --http");
        }
    }
}
