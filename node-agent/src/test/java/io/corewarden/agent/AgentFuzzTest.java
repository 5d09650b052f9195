package io.corewarden.agent;

import io.corewarden.agent.attribution.SpoolParsers;
import io.corewarden.agent.link.LinkParsers;
import io.corewarden.testing.fuzz.Fuzzing;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.stream.Stream;

public class AgentFuzzTest extends Fuzzing {

    @Override
    protected List<Parser> parsers() {
        Parser options = Parser.ofText("options", text -> Options.parse(List.of(text.split(" ", -1))))
                .refusingWith(UsageException.class)
                .from("--json --samples 3 --node=n1 --interval 1s --metrics [::1]:9471 --job-variable JOB_ID");
        return Stream.of(ProcParsers.all(), SpoolParsers.all(), LinkParsers.all(), List.of(options))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    protected int runs() {
        return 3_000;
    }
}
