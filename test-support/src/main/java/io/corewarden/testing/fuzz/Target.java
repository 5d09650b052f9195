package io.corewarden.testing.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.logging.LogManager;

/** What Jazzer calls, in a JVM of its own. An input's first byte picks the parser, so that one JVM serves them all. */
public final class Target {

    static final String PARSERS = "fuzz.parsers";
    static final String SCRATCH = "fuzz.scratch";

    private static List<Parser> parsers = List.of();

    private Target() {}

    public static void fuzzerInitialize() throws Exception {
        LogManager.getLogManager().reset();
        parsers = Class.forName(System.getProperty(PARSERS))
                .asSubclass(Fuzzing.class)
                .getConstructor()
                .newInstance()
                .parsers();
        // An example that is refused leads the fuzzer nowhere. This also loads classes before any input is timed.
        for (Parser parser : parsers) {
            for (byte[] example : parser.examples()) {
                parser.reading().read(example);
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (input.length > 0) {
            pick(parsers, input).read(Arrays.copyOfRange(input, 1, input.length));
        }
    }

    static Parser pick(List<Parser> among, byte[] input) {
        return among.get(Byte.toUnsignedInt(input[0]) % among.size());
    }
}
