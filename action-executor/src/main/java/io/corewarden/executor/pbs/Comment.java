package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The comment of a vnode or of the server: the admin's words, and after them our marks, each as {@code {corewarden
 * ...}}. Only operators can write it. A restart of the server may forget a vnode's.
 */
record Comment(String words, List<Mark> marks) {
    static final int MAX_LENGTH = 16_000;

    private static final Pattern MARK = Pattern.compile(" ?\\{corewarden ?([^{}]*)}");

    Comment {
        marks = List.copyOf(marks);
    }

    static Comment parse(String text) {
        List<Mark> marks = new ArrayList<>();
        String words = MARK.matcher(text).replaceAll(found -> {
            Optional<Mark> mark = Mark.parse(found.group(1));
            mark.ifPresent(marks::add);
            return mark.isPresent() ? "" : Matcher.quoteReplacement(found.group());
        });
        return new Comment(words.strip(), marks);
    }

    <T extends Mark> List<T> all(Class<T> kind) {
        return marks.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    Optional<Mark.Lent> loan(String id) {
        return all(Mark.Lent.class).stream()
                .filter(loan -> loan.id().equals(id))
                .findFirst();
    }

    Optional<Mark.Stopped> stopOf(PbsJob job) {
        return all(Mark.Stopped.class).stream().filter(stop -> stop.isOf(job)).findFirst();
    }

    boolean isFence() {
        return marks.contains(new Mark.Fence());
    }

    /** In the place of any mark about the same thing. */
    Comment with(Mark mark) {
        List<Mark> all = new ArrayList<>(marks);
        all.replaceAll(old -> subject(old).equals(subject(mark)) ? mark : old);
        if (!all.contains(mark)) {
            all.add(mark);
        }
        return new Comment(words, all);
    }

    Comment without(Predicate<Mark> over) {
        return new Comment(words, marks.stream().filter(over.negate()).toList());
    }

    String text() {
        return Stream.concat(Stream.of(words), marks.stream().map(mark -> "{corewarden " + mark.text() + "}"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /** As a value for qmgr, which has no escapes. What cannot be quoted is replaced, so a mark can always come off. */
    String quoted() {
        String text = text().replaceAll("[^ -~]", "?");
        if (!text.contains("\"")) {
            return '"' + text + '"';
        }
        return "'" + text.replace('\'', '"') + "'";
    }

    /** Called before a mark is added, so that the admin's words come back as they were. */
    Comment requireWritable(String owner) throws RefusedException {
        String quoted = quoted();
        if (!quoted.substring(1, quoted.length() - 1).equals(text())) {
            throw new RefusedException("The comment of " + owner + " has both kinds of quote, or text that is not"
                    + " ASCII, so Corewarden cannot add its mark without changing it.");
        }
        if (quoted.length() > MAX_LENGTH) {
            throw new RefusedException("The comment of " + owner + " has no room for more marks.");
        }
        return this;
    }

    private static String subject(Mark mark) {
        return mark.text().split(" ", 2)[0];
    }
}
