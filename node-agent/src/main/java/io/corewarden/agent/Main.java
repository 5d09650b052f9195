package io.corewarden.agent;

import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** {@code corewarden agent}. Exit 0 is success, 1 a failure, 2 bad usage or input. */
public final class Main {

    /** Kafka logs every retry; the sender says once what is wrong. A -D option overrides any of these. */
    private static final Map<String, String> LOGGING = Map.of(
            "log.org.apache.kafka", "off",
            "showDateTime", "true",
            "dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ssXXX",
            "showThreadName", "false",
            "showLogName", "false");

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        LOGGING.forEach((key, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + key, value));
        System.exit(run(List.of(arguments), System.getProperty("os.name"), System.out, System.err));
    }

    static int run(List<String> arguments, String system, PrintStream out, PrintStream err)
            throws InterruptedException {
        if (arguments.contains("--help") || arguments.contains("-h")) {
            out.print(Options.HELP);
            return 0;
        }
        try {
            Options options = Options.parse(arguments);
            if (!system.equals("Linux")) {
                complain(err, "it reads Linux's /proc, and this is " + system + ". Run it on a Linux node.");
                return 1;
            }
            new Agent(options).run(out);
            return 0;
        } catch (UsageException e) {
            complain(err, String.valueOf(e.getMessage()));
            return 2;
        } catch (IOException e) {
            complain(err, "cannot read /proc (" + e.getMessage() + "). Check that it is mounted in full.");
            return 1;
        }
    }

    private static void complain(PrintStream err, String message) {
        err.println("corewarden agent: " + Text.printable(message, 1000));
    }
}
