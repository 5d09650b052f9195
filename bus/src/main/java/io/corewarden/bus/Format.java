package io.corewarden.bus;

import io.corewarden.bus.text.Text;

/**
 * The version that a stored thing carries. Adding a field leaves it as it is, since readers pass over what they do not
 * know. It is raised for a change that an older reader would misread, or lose by writing the thing again.
 */
public final class Format {

    /** The header of a JSON record that holds its format. */
    public static final String HEADER = "format";

    /** Of every JSON record. One without the header has it too. */
    public static final String OF_RECORDS = "1";

    private Format() {}

    public static boolean isLater(Message message) {
        return !message.headers().getOrDefault(HEADER, OF_RECORDS).equals(OF_RECORDS);
    }

    /** What every refusal says, after the name of the thing: no capital and no full stop. */
    public static String later(Object found, Object known) {
        return "was written by a later release, in format %s; this one reads format %s"
                .formatted(Text.printable(found.toString(), 20), known);
    }
}
