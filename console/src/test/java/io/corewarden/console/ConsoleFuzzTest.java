package io.corewarden.console;

import io.corewarden.console.access.AccessParsers;
import io.corewarden.console.api.FieldParsers;
import io.corewarden.console.model.CursorParsers;
import io.corewarden.testing.fuzz.Fuzzing;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.stream.Stream;

public class ConsoleFuzzTest extends Fuzzing {

    @Override
    protected List<Parser> parsers() {
        return Stream.of(AccessParsers.all(), FieldParsers.all(), CursorParsers.all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    protected int runs() {
        return 10_000;
    }
}
