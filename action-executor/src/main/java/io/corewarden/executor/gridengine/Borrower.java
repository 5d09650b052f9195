package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.JobState;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a loan does to the waiting job: it is made to ask for the fence's token, and afterwards put back as it was. */
record Borrower(Client client, JobId id) {

    private static final int MAX_TASK_RANGES = 200;

    /** Why the job could not run in a queue instance even if that were empty. Changes nothing. */
    Optional<String> objectionTo(Row job, Instance where) throws SchedulerException {
        Map<String, String> requests = new LinkedHashMap<>(job.requests());
        requests.put("hostname", where.host());
        requests.put("qname", where.queue());
        return objection(List.of("qalter", "-w", "v", "-l", Resources.list(requests), id.number()));
    }

    /** A request is the whole array's, so its other waiting tasks could come in too. */
    List<String> otherWaitingTasks(Qstat listing) throws RefusedException {
        List<String> ranges = listing.rows().stream()
                .filter(row -> row.number().equals(id.number()) && row.state() == JobState.QUEUED)
                .flatMap(row -> row.tasks().stream())
                .flatMap(range -> range.without(id.task()).stream())
                .map(Tasks::text)
                .toList();
        if (ranges.size() > MAX_TASK_RANGES) {
            throw new RefusedException("The array's waiting tasks are in more than " + MAX_TASK_RANGES + " ranges.");
        }
        return ranges;
    }

    void tag(Row job, Window window) throws SchedulerException {
        hold("s", window);
        Map<String, String> requests = new LinkedHashMap<>(job.requests());
        requests.put(Setup.FENCE, window.token());
        client.change("qalter", "-l", Resources.list(requests), id.number());
        Optional<String> objection = objection(List.of("qalter", "-w", "v", id.number()));
        if (objection.isPresent()) {
            throw new RefusedException("The job could not run on the fenced host: " + objection.get());
        }
    }

    /** Keeps whatever the owner has changed meanwhile. */
    void untag(Window window) throws SchedulerException {
        Optional<Row> tagged = tagged(window);
        if (tagged.isPresent()) {
            Map<String, String> requests = new LinkedHashMap<>(tagged.get().requests());
            requests.remove(Setup.FENCE);
            String list = Resources.isPlain(requests) ? Resources.list(requests) : window.requests();
            client.change("qalter", "-l", list, id.number());
            if (tagged(window).isPresent()) {
                throw new SchedulerException("qalter did not take the loan's token from job " + id.number());
            }
        }
        hold("S", window);
    }

    /** Any of the array's tasks will do: the borrower itself may have gone. */
    private Optional<Row> tagged(Window window) throws SchedulerException {
        return Qstat.ask(client).rows().stream()
                .filter(row -> row.number().equals(id.number())
                        && window.token().equals(row.requests().get(Setup.FENCE))
                        && !row.has("d"))
                .findFirst();
    }

    /** A system hold, which the owner cannot lift, and which is not the kind that a policy's hold uses. */
    private void hold(String letter, Window window) throws SchedulerException {
        if (!window.heldTasks().isEmpty()) {
            List<String> argv = new ArrayList<>(List.of("qalter", "-h", letter));
            window.heldTasks().forEach(range -> argv.add(id.number() + "." + range));
            client.change(argv.toArray(String[]::new));
        }
    }

    private Optional<String> objection(List<String> argv) throws SchedulerException {
        Result result = client.run(argv);
        String said = Client.said(result);
        if (result.exitCode() == 0) {
            return Optional.empty();
        }
        if (said.contains("jsv_allowed_mod") || said.contains("JSV")) {
            throw new RefusedException("The site's JSV forbids qalter -l. Add l_hard to jsv_allowed_mod with"
                    + " qconf -mconf. Grid Engine said: " + said);
        }
        if (said.contains("unable to")) {
            throw new SchedulerException("qalter -w failed: " + said);
        }
        return Optional.of(said);
    }
}
