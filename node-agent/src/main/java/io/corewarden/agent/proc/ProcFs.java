package io.corewarden.agent.proc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A mounted {@code /proc}, with the one buffer that all reads share and the bound on descriptors kept open. */
public class ProcFs {

    /** The unit of every CPU time in a stat file, whatever the kernel's own tick. */
    public static final long TICK_MICROS = 10_000;

    /** Each kept descriptor pins a page of kernel memory. */
    private static final int MAX_KEPT = 16_384;

    private static final int SPARE_DESCRIPTORS = 256;
    private static final int BUFFER_BYTES = 16 * 1024;

    private final Path root;
    private final ByteBuffer direct = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final byte[] bytes = new byte[BUFFER_BYTES];
    private final Fields fields = new Fields(bytes);
    private final int maxKept;
    private int kept;

    public ProcFs(Path root) {
        this.root = root;
        long limit = Fields.numberAfter(textOrEmpty(root.resolve("self/limits")), "Max open files", 1024);
        this.maxKept = (int) Math.max(0, Math.min(MAX_KEPT, limit - SPARE_DESCRIPTORS));
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    public int keptDescriptors() {
        return kept;
    }

    /** The ids of all processes. */
    public int[] pids() throws IOException {
        String[] names = root.toFile().list();
        if (names == null) {
            throw new IOException("cannot list " + root);
        }
        return numbersAmong(names);
    }

    /** The ids of a process's threads, in ascending order; none if it is gone. */
    public int[] tids(int pid) {
        String[] names = resolve(pid + "/task").toFile().list();
        int[] tids = names == null ? new int[0] : numbersAmong(names);
        Arrays.sort(tids);
        return tids;
    }

    /** The first 16 KiB of a file, one character to a byte. */
    public String text(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return new String(bytes, 0, fill(channel, 0), ISO_8859_1);
        }
    }

    public String textOrEmpty(Path file) {
        try {
            return text(file);
        } catch (IOException e) {
            return "";
        }
    }

    /** Reads a stat file once. False if its process or thread is gone. */
    public boolean readOnce(String name, Stat into) {
        try (FileChannel channel = FileChannel.open(resolve(name))) {
            return into.parse(read(channel));
        } catch (IOException e) {
            return false;
        }
    }

    /**
     * The value of one variable in a process's environment, cut to {@code maxBytes}. The environment streams through
     * the buffer, so its size does not matter and the rest of it is never kept.
     */
    public byte @Nullable [] variable(int pid, String name, int maxBytes) throws IOException {
        byte[] prefix = (name + "=").getBytes(ISO_8859_1);
        try (FileChannel channel = FileChannel.open(resolve(pid + "/environ"))) {
            int matched = 0; // Negative inside an entry that is some other variable.
            long position = 0;
            for (int length = fill(channel, 0); length > 0; length = fill(channel, position)) {
                for (int i = 0; i < length; i++) {
                    if (bytes[i] == 0) {
                        matched = 0;
                    } else if (matched < 0 || bytes[i] != prefix[matched]) {
                        matched = -1;
                    } else if (++matched == prefix.length) {
                        return entryAt(channel, position + i + 1, maxBytes);
                    }
                }
                position += length;
            }
            return null;
        }
    }

    private byte[] entryAt(FileChannel channel, long position, int maxBytes) throws IOException {
        int length = Math.min(maxBytes, fill(channel, position));
        int end = 0;
        while (end < length && bytes[end] != 0) {
            end++;
        }
        return Arrays.copyOf(bytes, end);
    }

    /** What the file holds now; valid until the next read of any file. */
    Fields read(FileChannel channel) throws IOException {
        return fields.reset(fill(channel, 0));
    }

    boolean reserveDescriptor() {
        if (kept >= maxKept) {
            return false;
        }
        kept++;
        return true;
    }

    void releaseDescriptor() {
        kept--;
    }

    private int fill(FileChannel channel, long position) throws IOException {
        direct.clear();
        int length = Math.max(0, channel.read(direct, position));
        direct.get(0, bytes, 0, length);
        return length;
    }

    private static int[] numbersAmong(String[] names) {
        int[] numbers = new int[names.length];
        int count = 0;
        for (String name : names) {
            if (name.charAt(0) >= '1' && name.charAt(0) <= '9') {
                numbers[count++] = Integer.parseInt(name);
            }
        }
        return Arrays.copyOf(numbers, count);
    }
}
