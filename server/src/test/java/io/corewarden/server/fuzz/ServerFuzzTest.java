package io.corewarden.server.fuzz;

import io.corewarden.testing.fuzz.Fuzzing;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.stream.Stream;

/** The parsers of the modules that meet here: those of records, and of the files that people write. */
public class ServerFuzzTest extends Fuzzing {

    @Override
    protected List<Parser> parsers() throws Exception {
        return Stream.of(RecordParsers.all(), FileParsers.all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    protected int runs() {
        return 5_000;
    }
}
