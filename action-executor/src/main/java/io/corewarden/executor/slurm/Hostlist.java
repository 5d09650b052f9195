package io.corewarden.executor.slurm;

import io.corewarden.bus.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for many names: {@code r[0-1]n[01-04,09],login}. */
final class Hostlist {

    static final int MAX_HOSTS = 100_000;

    private static final int MAX_NAME_LENGTH = 255;
    private static final Pattern ONE_NAME = Pattern.compile("[\\w.-]{1," + MAX_NAME_LENGTH + "}");
    private static final Pattern PART = Pattern.compile("([\\w.-]+)|\\[([\\d,-]+)]|,");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private Hostlist() {}

    /** The names in order, with their padding; an {@link IllegalArgumentException} if it is malformed or too long. */
    static List<String> expand(String hostlist) {
        if (hostlist.isEmpty()) {
            return List.of();
        }
        if (ONE_NAME.matcher(hostlist).matches()) {
            return List.of(hostlist.intern());
        }
        List<String> hosts = new ArrayList<>();
        List<String> names = List.of("");
        String text = hostlist + ",";
        Matcher part = PART.matcher(text);
        for (int at = 0; at < text.length(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw malformed(hostlist);
            }
            if (part.group(1) != null) {
                names = product(names, List.of(part.group(1)), hosts.size(), hostlist);
            } else if (part.group(2) != null) {
                names = product(names, numbers(part.group(2), hostlist), hosts.size(), hostlist);
            } else if (names.get(0).isEmpty()) {
                throw malformed(hostlist);
            } else {
                hosts.addAll(names);
                names = List.of("");
            }
        }
        return hosts;
    }

    private static List<String> numbers(String ranges, String hostlist) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            if (!range.matches()) {
                throw malformed(hostlist);
            }
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (last < first) {
                throw malformed(hostlist);
            }
            if (numbers.size() + last - first >= MAX_HOSTS) {
                throw tooLong(hostlist);
            }
            for (int number = first; number <= last; number++) {
                String digits = Integer.toString(number);
                numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
            }
        }
        return numbers;
    }

    private static List<String> product(List<String> heads, List<String> tails, int soFar, String hostlist) {
        if (soFar + (long) heads.size() * tails.size() > MAX_HOSTS) {
            throw tooLong(hostlist);
        }
        if (heads.get(0).length() + tails.get(0).length() > MAX_NAME_LENGTH) {
            throw malformed(hostlist);
        }
        return heads.stream()
                .flatMap(head -> tails.stream().map(tail -> head + tail))
                .toList();
    }

    private static IllegalArgumentException malformed(String hostlist) {
        return new IllegalArgumentException("'" + Text.printable(hostlist, 60) + "' is not a hostlist");
    }

    private static IllegalArgumentException tooLong(String hostlist) {
        return new IllegalArgumentException(
                "'" + Text.printable(hostlist, 60) + "' names more than " + MAX_HOSTS + " hosts");
    }
}
