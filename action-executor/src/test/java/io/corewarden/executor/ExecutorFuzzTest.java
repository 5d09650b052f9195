package io.corewarden.executor;

import io.corewarden.executor.gridengine.GridEngineParsers;
import io.corewarden.executor.journal.JournalParsers;
import io.corewarden.executor.notice.NoticeParsers;
import io.corewarden.executor.pbs.PbsParsers;
import io.corewarden.executor.slurm.SlurmParsers;
import io.corewarden.testing.fuzz.Fuzzing;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.stream.Stream;

public class ExecutorFuzzTest extends Fuzzing {

    @Override
    protected List<Parser> parsers() {
        return Stream.of(
                        SlurmParsers.all(),
                        PbsParsers.all(),
                        GridEngineParsers.all(),
                        JournalParsers.all(),
                        NoticeParsers.all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    protected int runs() {
        return 10_000;
    }
}
