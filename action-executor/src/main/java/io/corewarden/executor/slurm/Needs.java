package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Hazard;
import io.corewarden.bus.state.Request;
import io.corewarden.bus.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a row of squeue tells of a job's part in a loan: what it needs to start, and what stopping it would risk. */
final class Needs {

    private static final int MAX_NAMES = 64;
    private static final int MAX_TEXT_LENGTH = 256;

    /** The reasons that mean no more than a full cluster. Those about nodes are also what our fences cause. */
    private static final Pattern LACKS_ROOM = Pattern.compile("None|Resources|Priority"
            + "|ReqNodeNotAvail(, May be reserved for other job|, UnavailableNodes:.*)?"
            + "|Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions");

    private static final Pattern ALL_OF = Pattern.compile("[\\w.=:&,-]{0,256}");
    private static final Pattern MEMORY = Pattern.compile("(?:^|,)mem=(\\d{1,12}(?:\\.\\d{1,6})?)([KMGTP]?)(?:,|$)");
    private static final Pattern NODE_COUNT = Pattern.compile("([1-9]\\d{0,8})(-\\d+)?");

    private static final Pattern ONLY_CPUS = Pattern.compile("cpu[:=]\\d+");
    private static final List<Field> GRES =
            List.of(Field.GRES_PER_JOB, Field.GRES_PER_NODE, Field.GRES_PER_SOCKET, Field.GRES_PER_TASK);

    private Needs() {}

    static Request request(Row row) {
        Matcher count = NODE_COUNT.matcher(row.text(Field.NODE_COUNT));
        if (!count.matches()) {
            return blocked("its node count cannot be read");
        }
        List<String> required;
        try {
            required = Hostlist.expand(row.text(Field.REQUIRED_NODES));
        } catch (IllegalArgumentException e) {
            return blocked("the nodes that it asks for cannot be read");
        }
        int nodes = Math.max(Integer.parseInt(count.group(1)), required.size());
        String constraint = row.text(Field.CONSTRAINT);
        return new Request(
                names(row.text(Field.PARTITION)),
                nodes,
                memoryBytes(row, nodes),
                ALL_OF.matcher(constraint).matches() ? names(constraint) : List.of(),
                required.subList(0, Math.min(MAX_NAMES, required.size())),
                List.of(),
                obstacle(row));
    }

    static Request blocked(String obstacle) {
        return new Request(List.of(), 1, null, List.of(), List.of(), List.of(), obstacle);
    }

    static List<Hazard> hazards(Row row, List<String> nodes) {
        List<Hazard> hazards = new ArrayList<>();
        if (nodes.size() > 1) {
            hazards.add(Hazard.MULTI_NODE);
        }
        if (row.text(Field.BATCH).equals("0")) {
            hazards.add(Hazard.INTERACTIVE);
        }
        if (hasGres(row)) {
            hazards.add(Hazard.GPU);
        }
        if (!row.text(Field.LICENCES).isEmpty()) {
            hazards.add(Hazard.LICENCE);
        }
        // A loan fences one node, and cannot fence what the site has reserved. Slurm refuses the other two.
        if (nodes.size() > 1
                || inSiteReservation(row)
                || isComponent(row)
                || !List.of("RUNNING", "SUSPENDED").contains(row.text(Field.STATE))) {
            hazards.add(Hazard.UNSTOPPABLE);
        }
        // Held while it runs: resuming it would lift somebody's hold.
        if (row.text(Field.STATE).equals("RUNNING") && row.number(Field.PRIORITY) == 0) {
            hazards.add(Hazard.UNSTOPPABLE);
        }
        return hazards;
    }

    /** Slurm gives one reason, and "Priority" hides any other, so the request itself is examined first. */
    private static @Nullable String obstacle(Row row) {
        if (isComponent(row)) {
            return "it is part of a heterogeneous job";
        }
        if (!row.text(Field.DEPENDENCY).isEmpty()) {
            return "it depends on another job";
        }
        if (inSiteReservation(row)) {
            return "it asks for a reservation";
        }
        if (!row.text(Field.LICENCES).isEmpty()) {
            return "it asks for a licence";
        }
        if (hasGres(row)) {
            return "it asks for a GPU or another generic resource";
        }
        if (!List.of("OK", "YES").contains(row.text(Field.SHARING))) {
            return "it asks for a node of its own";
        }
        if (!ALL_OF.matcher(row.text(Field.CONSTRAINT)).matches()
                || names(row.text(Field.CONSTRAINT)).size() == MAX_NAMES) {
            return "its constraint is more than a short list of features";
        }
        String reason = row.text(Field.REASON);
        boolean awaitsOurFence =
                reason.equals("Reservation") && !row.text(Field.RESERVATION).isEmpty();
        return awaitsOurFence || LACKS_ROOM.matcher(reason).matches()
                ? null
                : "Slurm gives the reason " + Text.printable(reason, MAX_TEXT_LENGTH);
    }

    /** MinMemory does not say whether it is for a CPU or a node, so the total is used. Zero states nothing. */
    private static @Nullable Long memoryBytes(Row row, int nodes) {
        Matcher total = MEMORY.matcher(row.text(Field.TRES));
        if (row.text(Field.MIN_MEMORY).equals("0") || !total.find()) {
            return null;
        }
        double unit = Math.pow(1024, "KMGTP".indexOf(total.group(2).isEmpty() ? "M" : total.group(2)) + 1);
        return (long) Math.ceil(Double.parseDouble(total.group(1)) * unit / nodes);
    }

    /** From 23.11 the CPUs of a task are listed here as well. */
    private static boolean hasGres(Row row) {
        for (Field field : GRES) {
            String asked = row.text(field);
            if (!asked.isEmpty()
                    && !asked.equals("N/A")
                    && !ONLY_CPUS.matcher(asked).matches()) {
                return true;
            }
        }
        return false;
    }

    private static boolean inSiteReservation(Row row) {
        String reservation = row.text(Field.RESERVATION);
        return !reservation.isEmpty() && !reservation.startsWith(LoanFences.PREFIX);
    }

    private static boolean isComponent(Row row) {
        return row.text(Field.ID).contains("+");
    }

    private static List<String> names(String list) {
        List<String> names = new ArrayList<>();
        for (String name : list.replace('&', ',').split(",", -1)) {
            if (!name.isEmpty() && names.size() < MAX_NAMES) {
                names.add(Text.printable(name, MAX_TEXT_LENGTH));
            }
        }
        return names;
    }
}
