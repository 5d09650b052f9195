package io.corewarden.simulator.trace;

import io.corewarden.bus.text.Text;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Values that all formats spell alike. */
final class Fields {

    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}(\\.\\d{0,15})?");
    private static final Pattern ELAPSED = Pattern.compile("(\\d{1,4}-(?=\\d+:\\d+:))?(\\d{1,5}:)?\\d\\d?:\\d\\d");

    private Fields() {}

    /** A fraction is dropped. */
    static long number(String what, String text) throws UnusableRow {
        if (!NUMBER.matcher(text).matches()) {
            throw UnusableRow.unreadable(what + " is " + quote(text) + ", which is not a plain number");
        }
        return text.contains(".") ? new BigDecimal(text).longValue() : Long.parseLong(text);
    }

    /** The seconds in {@code [[days-]hours:]minutes:seconds}. */
    static long elapsed(String what, String text) throws UnusableRow {
        if (!ELAPSED.matcher(text).matches()) {
            throw UnusableRow.unreadable(what + " is " + quote(text) + ", which is not like 12:30:00");
        }
        int dash = text.indexOf('-');
        long seconds = 0;
        for (String part : text.substring(dash + 1).split(":", -1)) {
            seconds = seconds * 60 + Long.parseLong(part);
        }
        return dash < 0 ? seconds : seconds + 86_400 * Long.parseLong(text.substring(0, dash));
    }

    /** A count too large for any cluster stays too large, where a cast would wrap it. */
    static int cpus(long count) {
        return (int) Math.max(0, Math.min(count, Integer.MAX_VALUE));
    }

    static String quote(String text) {
        return "'" + Text.printable(text, 40) + "'";
    }
}
