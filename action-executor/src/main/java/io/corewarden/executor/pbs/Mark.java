package io.corewarden.executor.pbs;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.scheduler.Lender.Deal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that Corewarden has done, as it is written into a comment. PBS has no place for it on a job. */
sealed interface Mark {
    /** What stands between the braces. */
    String text();

    /** On a vnode: it is offline because of us. */
    record Fence() implements Mark {
        @Override
        public String text() {
            return "fence";
        }
    }

    /** On the server: the job's operator hold is ours. */
    record Held(String job) implements Mark {
        @Override
        public String text() {
            return "held=" + job;
        }
    }

    /**
     * On a host: we have suspended this run, or are about to.
     *
     * @param loan null for a timed suspension
     * @param noted whether we also wrote the job's comment, which PBS overwrites when it resumes the job
     * @param parked whether it has been handed to the scheduler, to be resumed when it has room
     */
    record Stopped(String job, String run, @Nullable String loan, boolean noted, boolean parked) implements Mark {
        @Override
        public String text() {
            return "suspended=" + job + " run=" + run + (loan == null ? "" : " for=" + loan) + (noted ? " noted" : "")
                    + (parked ? " parked" : "");
        }

        boolean isOf(PbsJob listed) {
            return job.equals(listed.id()) && run.equals(listed.run());
        }

        Stopped asParked() {
            return new Stopped(job, run, loan, noted, true);
        }
    }

    /**
     * On a host: a loan.
     *
     * @param victims each a job and its run
     * @param opening whether all other jobs must be kept off the host
     */
    record Lent(String id, String borrower, List<Subject> victims, boolean opening) implements Mark {
        static Lent of(Deal deal, boolean opening) {
            return new Lent(deal.loan().id(), deal.borrower(), deal.loan().victims(), opening);
        }

        @Override
        public String text() {
            return "loan=" + id + " borrower=" + borrower + " victims="
                    + victims.stream()
                            .map(victim -> victim.job() + "/" + victim.run())
                            .collect(Collectors.joining(","))
                    + (opening ? " opening" : "");
        }

        Deal on(String node) {
            return new Deal(new Loan(id, node, victims), borrower);
        }

        boolean hasVictim(String job) {
            return victims.stream().anyMatch(victim -> job.equals(victim.job()));
        }
    }

    /** Empty for what somebody has garbled, or a later release wrote. */
    static Optional<Mark> parse(String text) {
        List<String> words = List.of(text.split(" ", -1));
        Map<String, String> values = Chunk.resources(words);
        String run = values.getOrDefault("run", "");
        if (text.equals("fence")) {
            return Optional.of(new Fence());
        }
        String held = values.getOrDefault("held", "");
        if (isOneJob(held)) {
            return Optional.of(new Held(held));
        }
        String suspended = values.getOrDefault("suspended", "");
        if (isOneJob(suspended) && Names.isRun(run)) {
            return Optional.of(
                    new Stopped(suspended, run, values.get("for"), words.contains("noted"), words.contains("parked")));
        }
        String loan = values.getOrDefault("loan", "");
        String borrower = values.getOrDefault("borrower", "");
        List<Subject> victims = Stream.of(values.getOrDefault("victims", "").split(",", -1))
                .map(victim -> victim.split("/", 2))
                .filter(parts -> parts.length == 2 && isOneJob(parts[0]) && Names.isRun(parts[1]))
                .limit(Loan.MAX_VICTIMS)
                .map(parts -> new Subject(parts[0], parts[1], null, null))
                .toList();
        return loan.matches("[a-z0-9]{1,32}") && isOneJob(borrower)
                ? Optional.of(new Lent(loan, borrower, victims, words.contains("opening")))
                : Optional.empty();
    }

    private static boolean isOneJob(String id) {
        return Names.isJob(id) && !Names.isArray(id);
    }
}
