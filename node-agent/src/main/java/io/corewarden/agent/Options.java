package io.corewarden.agent;

import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The command line.
 *
 * @param credential null to print samples instead of sending them
 * @param metrics where to serve metrics, unresolved; null for nowhere
 */
record Options(
        @Nullable Path credential,
        @Nullable String node,
        Duration interval,
        @Nullable InetSocketAddress metrics,
        @Nullable String jobVariable,
        @Nullable Path gridEngineSpool,
        long samples) {

    static final String HELP = """
            Usage: corewarden agent --credential FILE [OPTION]...
                   corewarden agent --json [--samples N] [OPTION]...

            Measures the CPU that each job on this node uses and wants. It never acts.

              --credential FILE     Send samples to the bus; 'corewarden enroll' makes the file.
              --json                Print samples instead, one per line. Needs no broker.
              --samples N           With --json, stop after N samples.
              --node NAME           This node's name in the scheduler.
                                    Default: the credential's node, else the host name.
              --interval D          Time between samples, from 100ms to 5m. Default: 5s.
              --metrics HOST:PORT   Where to serve Prometheus metrics, or 'off'.
                                    Default: 127.0.0.1:9471, or off with --json.
              --job-variable NAME   Name jobs by this environment variable alone.
              --gridengine-spool D  This host's execd spool directory, which holds active_jobs.
                                    Default: where the jobs' shepherds work.
              -h, --help            Show this help.
            """;

    private static final Set<String> WITH_VALUE = Set.of(
            "--credential", "--samples", "--node", "--interval", "--metrics", "--job-variable", "--gridengine-spool");
    private static final Duration MIN_INTERVAL = Duration.ofMillis(100);
    private static final Duration MAX_INTERVAL = Duration.ofMinutes(5);
    private static final Pattern NODE = Pattern.compile("\\w[\\w.-]{0,252}");
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+|\\[[0-9a-fA-F:.]+]):(\\d{1,5})");

    static Options parse(List<String> arguments) throws UsageException {
        Map<String, String> given = split(arguments);
        boolean json = given.containsKey("--json");
        String credential = given.get("--credential");
        if (json && credential != null) {
            throw new UsageException("--json prints samples and --credential sends them. Give only one.");
        }
        if (!json && given.containsKey("--samples")) {
            throw new UsageException("--samples goes with --json. Add --json, or leave it out.");
        }
        if (!json && credential == null) {
            throw new UsageException("give --credential FILE to send samples, or --json to print them. See --help.");
        }
        String node = given.get("--node");
        String variable = given.get("--job-variable");
        if (variable != null && !variable.matches("[A-Za-z_]\\w{0,127}")) {
            throw new UsageException(
                    "--job-variable " + quoted(variable) + " is not a variable's name. Write it like JOB_ID.");
        }
        return new Options(
                credential == null ? null : path(credential),
                node == null ? null : nodeName(node),
                interval(given.getOrDefault("--interval", "5s")),
                address(given.getOrDefault("--metrics", json ? "off" : "127.0.0.1:9471")),
                variable,
                spool(given.get("--gridengine-spool")),
                samples(given.get("--samples")));
    }

    static String nodeName(String name) throws UsageException {
        if (!NODE.matcher(name).matches()) {
            throw new UsageException(
                    quoted(name) + " is not a node name. Give --node the scheduler's name for this node, like node01.");
        }
        return name;
    }

    private static Map<String, String> split(List<String> arguments) throws UsageException {
        Map<String, String> given = new HashMap<>();
        Deque<String> left = new ArrayDeque<>(arguments);
        while (!left.isEmpty()) {
            String argument = left.pop();
            int equals = argument.indexOf('=');
            String name = equals < 0 ? argument : argument.substring(0, equals);
            String value = "";
            if (WITH_VALUE.contains(name)) {
                value = equals < 0 ? left.poll() : argument.substring(equals + 1);
                if (value == null || value.isEmpty() || (equals < 0 && value.startsWith("--"))) {
                    throw new UsageException(name + " needs a value. See --help.");
                }
            } else if (!argument.equals("--json")) {
                throw new UsageException("unknown option " + quoted(argument) + ". See --help.");
            }
            if (given.put(name, value) != null) {
                throw new UsageException(name + " is given twice. Give it once.");
            }
        }
        return given;
    }

    private static Path path(String text) throws UsageException {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new UsageException(quoted(text) + " is not a file name in this locale. Rename the file.", e);
        }
    }

    private static @Nullable Path spool(@Nullable String text) throws UsageException {
        if (text != null && !Files.isDirectory(path(text).resolve("active_jobs"))) {
            throw new UsageException("--gridengine-spool " + quoted(text) + " has no active_jobs in it."
                    + " Give this host's own directory, like /var/spool/gridengine/execd/node01.");
        }
        return text == null ? null : path(text);
    }

    private static Duration interval(String text) throws UsageException {
        Duration interval;
        try {
            interval = Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--interval " + e.getMessage() + ".", e);
        }
        if (interval.compareTo(MIN_INTERVAL) < 0 || interval.compareTo(MAX_INTERVAL) > 0) {
            throw new UsageException("--interval " + quoted(text) + " is out of range. Give 100ms to 5m.");
        }
        return interval;
    }

    private static @Nullable InetSocketAddress address(String text) throws UsageException {
        if (text.equals("off")) {
            return null;
        }
        Matcher address = ADDRESS.matcher(text);
        if (!address.matches() || Integer.parseInt(address.group(2)) > 65_535) {
            throw new UsageException(
                    "--metrics " + quoted(text) + " is not an address. Write it like 127.0.0.1:9471, or off.");
        }
        return InetSocketAddress.createUnresolved(address.group(1), Integer.parseInt(address.group(2)));
    }

    private static long samples(@Nullable String text) throws UsageException {
        if (text == null) {
            return Long.MAX_VALUE;
        }
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new UsageException("--samples " + quoted(text) + " is not a count. Give 1 to 999999999.");
        }
        return Long.parseLong(text);
    }

    private static String quoted(String text) {
        return "'" + Text.printable(text, 64) + "'";
    }
}
