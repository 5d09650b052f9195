package io.corewarden.executor.notice;

import io.corewarden.bus.text.Text;
import java.util.regex.Pattern;

/** One plain mail address, which cannot be read as an option, a list, a route, a file or a program. */
public record Address(String text) {

    private static final Pattern DOMAIN = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]*(\\.[A-Za-z0-9][A-Za-z0-9-]*)*");
    private static final Pattern MAILBOX = Pattern.compile("\\w[\\w+'-]*(\\.[\\w+'-]+)*");
    private static final int MAX_LENGTH = 254;
    private static final int MAX_DOMAIN_LENGTH = 189;

    /** Refuses anything else with an {@link IllegalArgumentException} that gives the cure. */
    public Address {
        int at = text.indexOf('@');
        if (text.length() > MAX_LENGTH
                || at < 0
                || !MAILBOX.matcher(text.substring(0, at)).matches()
                || !isDomain(text.substring(at + 1))) {
            throw new IllegalArgumentException("'" + Text.printable(text, 80)
                    + "' is not one plain mail address. Write it like alice@example.org, with no name or brackets.");
        }
    }

    public static boolean isDomain(String text) {
        return text.length() <= MAX_DOMAIN_LENGTH && DOMAIN.matcher(text).matches();
    }

    public String domain() {
        return text.substring(text.indexOf('@') + 1);
    }

    @Override
    public String toString() {
        return text;
    }
}
