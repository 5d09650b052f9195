package io.corewarden.executor.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What PBS has booked for a job on one vnode. A job has a seat for each chunk and vnode. */
record Seat(String vnode, int cpus, long memoryBytes) {
    /** {@code (a:ncpus=2:mem=1gb)+(b[0]:ncpus=1+b[1]:ncpus=1)}. The brackets may be missing. */
    static List<Seat> ofExecVnode(String text) {
        List<Seat> seats = new ArrayList<>();
        for (String part : Chunk.split(text, '+')) {
            List<String> words = Chunk.split(part.replace("(", "").replace(")", ""), ':');
            Map<String, String> resources = Chunk.resources(words);
            seats.add(new Seat(
                    vnode("exec_vnode", words.get(0)),
                    Values.count("exec_vnode", resources.getOrDefault("ncpus", "0")),
                    Values.bytes("exec_vnode", resources.getOrDefault("mem", "0"))));
        }
        return seats;
    }

    /** {@code a/0*16+b/3}, or with ranges of CPUs, {@code a/0-3,8}. */
    static List<Seat> ofExecHost(String text) {
        List<Seat> seats = new ArrayList<>();
        for (String part : Chunk.split(text, '+')) {
            String[] words = part.split("/", 2);
            if (words.length < 2) {
                throw Values.unreadable("exec_host", part);
            }
            seats.add(new Seat(vnode("exec_host", words[0]), cpus(words[1]), 0));
        }
        return seats;
    }

    static int cpusOf(List<Seat> seats) {
        long cpus = 0;
        for (Seat seat : seats) {
            cpus += seat.cpus();
        }
        return Values.count("number of CPUs", Long.toString(cpus));
    }

    private static int cpus(String text) {
        if (text.contains("*")) {
            return Values.count("exec_host", text.substring(text.indexOf('*') + 1));
        }
        long cpus = 0;
        for (String range : Chunk.split(text, ',')) {
            String[] ends = range.split("-", 2);
            cpus += 1 + Values.count("exec_host", ends[ends.length - 1]) - Values.count("exec_host", ends[0]);
        }
        return Values.count("exec_host", Long.toString(cpus));
    }

    private static String vnode(String what, String name) {
        if (!Names.isPlain(name)) {
            throw Values.unreadable(what, name);
        }
        return name.intern();
    }
}
