package io.corewarden.console.model;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Load;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.live.ListedJob;
import io.corewarden.console.live.Listing;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs that the scheduler lists. */
record Jobs(Moment moment) {
    Page<JobSummary> find(JobQuery query, Paging paging) {
        if (query.state() == JobPhase.ENDED) {
            throw RefusedException.invalid("Jobs that have ended are not listed. Ask for one by its id.");
        }
        String node = query.node() == null ? null : NodeNames.canonical(query.node());
        Search search = Search.of(query.search());
        Ranking<ListedJob> ranking = new Ranking<>(paging, query.reverse());
        Listing listing = moment.present().listing();
        for (ListedJob listed : query.user() == null
                ? listing.jobs()
                : listing.jobsOf(query.user()).jobs()) {
            Job job = listed.job();
            if ((query.state() == null || query.state() == phaseOf(job))
                    && (query.queue() == null || query.queue().equals(job.queue()))
                    && (node == null || listed.isOn(node))
                    && (!query.flagged() || findingsOf(job.id()) > 0)
                    && (search.finds(job.id()) || search.finds(job.name()) || search.finds(job.user()))) {
                ranking.offer(rank(listed, query.sort()), listed);
            }
        }
        return ranking.page(this::summary);
    }

    JobSummary summary(ListedJob listed) {
        Job job = listed.job();
        return summary(job, phaseOf(job), null, listed.load(moment.now()), findingsOf(job.id()));
    }

    static JobSummary summary(Job job, JobPhase phase, @Nullable Instant ended, @Nullable Load load, int findings) {
        Job.Run run = job.run();
        List<String> nodes = ListedJob.nodesOf(job);
        return new JobSummary(
                job.id(),
                job.user(),
                phase,
                job.name(),
                job.group(),
                job.account(),
                job.queue(),
                job.cpus(),
                job.submitted(),
                run == null ? null : run.started(),
                ended,
                run == null ? null : run.id(),
                nodes.size(),
                nodes.stream()
                        .sorted(Rank::naturally)
                        .limit(JobSummary.MAX_NODES)
                        .toList(),
                load == null ? null : Figures.rounded(load),
                findings);
    }

    private Rank rank(ListedJob listed, JobQuery.Sort sort) {
        Job job = listed.job();
        return switch (sort) {
            case ID -> Rank.byId(job.id());
            case USER -> new Rank(0, job.user(), job.id());
            case SUBMITTED -> Rank.oldestFirst(job.submitted(), job.id());
            case CPUS -> Rank.largestFirst(job.cpus(), job.id());
            case USED, DEMAND, EXCESS -> Rank.largestFirst(figure(listed.load(moment.now()), sort), job.id());
        };
    }

    private static @Nullable Double figure(@Nullable Load load, JobQuery.Sort sort) {
        if (load == null || sort == JobQuery.Sort.EXCESS) {
            return Figures.excess(load);
        }
        return sort == JobQuery.Sort.USED ? load.used() : load.demand();
    }

    private int findingsOf(String job) {
        return moment.present().engine().findingsOfJob(job);
    }

    private static JobPhase phaseOf(Job job) {
        return switch (job.state()) {
            case QUEUED -> JobPhase.QUEUED;
            case HELD -> JobPhase.HELD;
            case RUNNING -> JobPhase.RUNNING;
            case SUSPENDED -> JobPhase.SUSPENDED;
            case OTHER -> JobPhase.OTHER;
        };
    }
}
