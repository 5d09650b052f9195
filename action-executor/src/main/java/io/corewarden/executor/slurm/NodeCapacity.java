package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Capacity;
import io.corewarden.executor.scheduler.Digits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's hardware as sinfo shows it, which is as slurm.conf has it and not as slurmd found it. */
final class NodeCapacity {

    /** With the suffixes for no answer and for the stages of power saving. */
    private static final Pattern OUT_OF_TOUCH = Pattern.compile("(down|unknown|future|power|reboot).*|.*[*~#%!^].*");

    private NodeCapacity() {}

    /** Null for a listing that lacks the columns. */
    static @Nullable Capacity of(Row row) {
        if (!Stream.of(Field.NODE_SOCKETS, Field.NODE_CORES_PER_SOCKET, Field.NODE_THREADS_PER_CORE, Field.NODE_MEMORY)
                .allMatch(field -> Digits.are(row.text(field), 9))) {
            return null;
        }
        int cores = row.count(Field.NODE_SOCKETS) * row.count(Field.NODE_CORES_PER_SOCKET);
        String state = row.text(Field.NODE_STATE).toLowerCase(Locale.ROOT);
        List<Capacity.Sign> signs = new ArrayList<>(List.of(Capacity.Sign.TYPED_IN, Capacity.Sign.NOT_SETTABLE));
        if (lacksCpus(row, state)) {
            signs.add(Capacity.Sign.TOO_FEW_CPUS);
        } else if (OUT_OF_TOUCH.matcher(state).matches()) {
            signs.add(Capacity.Sign.OUT_OF_TOUCH);
        }
        return new Capacity(
                Capacity.SLURM,
                cores * row.count(Field.NODE_THREADS_PER_CORE),
                cores,
                row.number(Field.NODE_MEMORY) << 20,
                signs);
    }

    /** The reason outlives the cure until somebody resumes the node, and the state has other causes, so both must show. */
    private static boolean lacksCpus(Row row, String state) {
        String reason = row.text(Field.REASON);
        return state.startsWith("inval") && (reason.contains("Low CPUs") || reason.contains("Low socket"));
    }
}
