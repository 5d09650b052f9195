package io.corewarden.server.cli;

import io.corewarden.bus.control.Exemption;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** An enum's constants as they are typed: in lower case with hyphens, as in the configuration. */
final class Choices {
    /** For the completion of an argument, which picocli takes from a class. */
    static final class Scopes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return of(Exemption.Scope.class).iterator();
        }
    }

    private Choices() {}

    /** Without {@code unknown}, which stands for what a later release wrote. */
    static List<String> of(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> label((Enum<?>) constant))
                .filter(label -> !label.equals("unknown"))
                .toList();
    }

    static <E extends Enum<E>> E parse(String text, Class<E> type) {
        String label = text.toLowerCase(Locale.ROOT);
        if (!of(type).contains(label)) {
            throw new TypeConversionException("'" + text + "' is not one of: " + String.join(", ", of(type)));
        }
        return Enum.valueOf(type, label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
