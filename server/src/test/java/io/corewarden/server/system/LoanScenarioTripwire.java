package io.corewarden.server.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** Wrappers of a scheduler's commands that kill the executor that ran them, just after its Nth change. */
record LoanScenarioTripwire(Path directory) {

    private static final String WRAPPER = """
            #!/bin/sh
            '%1$s' "$@"
            status=$?
            if printf '%%s\\n' "$*" | grep -qE -e '%2$s'; then
                echo "${0##*/} $*" >>'%3$s/changes'
                if [ "$(wc -l <'%3$s/changes')" = "$(cat '%3$s/limit')" ]; then kill -9 $PPID; fi
            fi
            exit $status
            """;

    static LoanScenarioTripwire around(LoanScenarioLab lab) throws IOException {
        Path directory = Files.createDirectories(lab.directory().resolve("tripwire"));
        for (Map.Entry<String, String> command : lab.changingArguments().entrySet()) {
            Path wrapper = directory.resolve(command.getKey());
            Files.writeString(
                    wrapper,
                    WRAPPER.formatted(lab.binDirectory().resolve(command.getKey()), command.getValue(), directory));
            Files.setPosixFilePermissions(wrapper, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        return new LoanScenarioTripwire(directory);
    }

    void killAfter(int changes) throws IOException {
        Files.writeString(directory.resolve("changes"), "");
        Files.writeString(directory.resolve("limit"), Integer.toString(changes));
    }

    List<String> changes() throws IOException {
        return Files.readAllLines(directory.resolve("changes"));
    }
}
