package io.corewarden.agent.proc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.text.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The last reading of one {@code /proc/PID/stat}, overwritten in place by the next. */
public final class Stat {

    private static final long EXITING = 0x4;
    private static final long KERNEL_THREAD = 0x200000;

    /** The kernel allows a program 15 bytes, and its own workers 63. */
    private static final int MAX_NAME_BYTES = 64;

    private byte[] name = {};
    private int nameHash;
    private @Nullable String printableName;
    private byte state;
    private int parentPid;
    private int session;
    private long flags;
    private long ownTicks;
    private long reapedTicks;
    private int threads;
    private long startTicks;
    private long residentPages;
    private long stackAddress;

    /** False if the line is missing, cut short, or that of a process whose parent is collecting it right now. */
    public boolean parse(@Nullable Fields line) {
        if (line == null) {
            return false;
        }
        // The name is the user's and may hold anything, but nothing after it holds a parenthesis.
        int open = 0;
        while (open < line.length && line.bytes[open] != '(') {
            open++;
        }
        int close = Math.min(line.length - 1, open + 1 + MAX_NAME_BYTES);
        while (close > open && line.bytes[close] != ')') {
            close--;
        }
        if (close <= open || close + 4 >= line.length || line.bytes[close + 2] == 'X') {
            return false;
        }
        if (!Arrays.equals(name, 0, name.length, line.bytes, open + 1, close)) {
            name = Arrays.copyOfRange(line.bytes, open + 1, close);
            nameHash = Arrays.hashCode(name);
            printableName = null;
        }
        state = line.bytes[close + 2];
        line.at = close + 4;
        parentPid = (int) line.next(); // Field 4 in proc(5).
        line.skip(1);
        session = (int) line.next();
        line.skip(2);
        flags = line.next();
        line.skip(4);
        ownTicks = line.next() + line.next();
        reapedTicks = line.next() + line.next();
        line.skip(2);
        threads = (int) line.next();
        line.skip(1);
        startTicks = line.next();
        line.skip(1);
        residentPages = line.next();
        line.skip(3);
        boolean complete = line.hasNext();
        stackAddress = line.next();
        // The kernel prints no threads, and stale times, for a process released in mid-read.
        return complete && threads > 0;
    }

    public String name() {
        return new String(name, UTF_8);
    }

    /** The name as it may be shown to people. */
    public String printableName() {
        if (printableName == null) {
            printableName = Text.printable(name(), MAX_NAME_BYTES);
        }
        return printableName;
    }

    /** A value that changes when the process runs another program. */
    public long program() {
        return 31 * stackAddress + nameHash;
    }

    /** Whether the first thread is on a CPU or waiting for one. */
    public boolean isRunnable() {
        return state == 'R';
    }

    /** Whether it has ended or is ending. Its environment and cgroup then say nothing, and its children move. */
    public boolean isExiting() {
        return state == 'Z' || (flags & EXITING) != 0;
    }

    public boolean isKernelThread() {
        return (flags & KERNEL_THREAD) != 0;
    }

    public int parentPid() {
        return parentPid;
    }

    /** The pid of the process that began its session. */
    public int session() {
        return session;
    }

    /** CPU time of all its threads, living or not. */
    public long ownTicks() {
        return ownTicks;
    }

    /** CPU time of the children it has waited for, and of theirs. */
    public long reapedTicks() {
        return reapedTicks;
    }

    public int threads() {
        return threads;
    }

    /** When it started, since boot. With the pid, this is the identity of a process. */
    public long startTicks() {
        return startTicks;
    }

    public long residentPages() {
        return residentPages;
    }
}
