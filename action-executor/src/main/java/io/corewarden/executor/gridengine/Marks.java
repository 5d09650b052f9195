package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.SchedulerException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Which suspensions and holds are ours, outside loans. Grid Engine does not record who made one, and a job's
 * context is its owner's to edit, so the marks are kept on the global host: {@code held:7+suspended:42.1:RUN}.
 */
final class Marks {

    private final ComplexValues global;

    Marks(Client client) {
        this.global = new ComplexValues(client, ComplexValues.GLOBAL);
    }

    static String held(String job) {
        return "held:" + job;
    }

    static String suspended(String job, String run) {
        return "suspended:" + job + ":" + run;
    }

    static String jobOf(String mark) {
        return mark.split(":", 3)[1];
    }

    Set<String> read() throws SchedulerException {
        return Arrays.stream(global.read().getOrDefault(Setup.MARKS, "").split("\\+", -1))
                .filter(mark -> mark.matches("(held|suspended):[\\d.]+(:\\d+)?"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    void add(String mark) throws SchedulerException {
        Set<String> marks = read();
        if (marks.add(mark)) {
            global.setText(Setup.MARKS, String.join("+", marks));
        }
    }

    void remove(List<String> over) throws SchedulerException {
        Set<String> marks = read();
        if (marks.removeAll(over)) {
            global.setText(Setup.MARKS, String.join("+", marks));
        }
    }
}
