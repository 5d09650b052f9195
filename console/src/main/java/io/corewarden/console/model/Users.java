package io.corewarden.console.model;

import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.console.answer.Load;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.ShareSummary;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.live.ListedJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who has the cluster? Counts come from the listing, and shares from fair-share itself. */
record Users(Moment moment) {
    private static final class Tally {
        final String user;
        int running;
        int suspended;
        int waiting;
        long runningCpus;
        long suspendedCpus;
        long waitingCpus;

        @Nullable
        Instant waitingSince;

        @Nullable
        Load load;

        Tally(String user) {
            this.user = user;
        }

        void add(ListedJob listed, Instant now) {
            Job job = listed.job();
            switch (job.state()) {
                case RUNNING -> {
                    running++;
                    runningCpus += job.cpus();
                    add(listed.load(now));
                }
                case SUSPENDED -> {
                    suspended++;
                    suspendedCpus += job.cpus();
                }
                case QUEUED, HELD -> {
                    waiting++;
                    waitingCpus += job.cpus();
                }
                case OTHER -> {}
            }
            if (job.state() == JobState.QUEUED
                    && (waitingSince == null || job.submitted().isBefore(waitingSince))) {
                waitingSince = job.submitted();
            }
        }

        private void add(@Nullable Load more) {
            Load sum = load;
            if (more != null) {
                load = sum == null
                        ? more
                        : new Load(
                                sum.granted() + more.granted(),
                                sum.used() + more.used(),
                                sum.demand() + more.demand(),
                                sum.memoryBytes() + more.memoryBytes());
            }
        }

        Rank rank(UserQuery.Sort sort) {
            return switch (sort) {
                case NAME -> Rank.byId(user);
                case CPUS -> Rank.largestFirst(runningCpus, user);
                case USED -> Rank.largestFirst(load == null ? null : load.used(), user);
                case WAIT -> Rank.oldestFirst(waitingSince, user);
            };
        }
    }

    Page<UserSummary> find(UserQuery query, Paging paging, Whose whose) {
        Map<String, Tally> tallies = new HashMap<>();
        for (ListedJob listed : moment.present().listing().jobs()) {
            if (whose.includes(listed.job().user())) {
                tallies.computeIfAbsent(listed.job().user(), Tally::new).add(listed, moment.now());
            }
        }
        Search search = Search.of(query.search());
        Ranking<Tally> ranking = new Ranking<>(paging, query.reverse());
        for (Tally tally : tallies.values()) {
            if ((!query.waiting() || tally.waiting > 0) && search.finds(tally.user)) {
                ranking.offer(tally.rank(query.sort()), tally);
            }
        }
        Map<String, List<ShareSummary>> shares = sharesByUser();
        return ranking.page(tally -> new UserSummary(
                tally.user,
                tally.running,
                tally.suspended,
                tally.waiting,
                tally.runningCpus,
                tally.suspendedCpus,
                tally.waitingCpus,
                tally.waitingSince,
                tally.load == null ? null : Figures.rounded(tally.load),
                shares.getOrDefault(tally.user, List.of()),
                moment.present().engine().findingsOfUser(tally.user)));
    }

    List<String> groupsOf(String user) {
        return sharesByUser().getOrDefault(user, List.of()).stream()
                .filter(ShareSummary::group)
                .map(ShareSummary::owner)
                .toList();
    }

    private Map<String, List<ShareSummary>> sharesByUser() {
        Map<String, List<ShareSummary>> shares = new HashMap<>();
        List<PoolShares> pools = new ArrayList<>(moment.present().pools(moment.now()));
        pools.sort(Comparator.comparing(PoolShares::pool));
        for (PoolShares pool : pools) {
            for (PoolShares.Owner owner : pool.owners()) {
                ShareSummary share = new ShareSummary(
                        pool.pool(),
                        owner.name(),
                        owner.group(),
                        owner.weight(),
                        pool.capacity(),
                        Figures.rounded(owner.guarantee()),
                        owner.held(),
                        owner.suspended());
                for (String user : owner.group() ? owner.members() : List.of(owner.name())) {
                    shares.computeIfAbsent(user, first -> new ArrayList<>()).add(share);
                }
            }
        }
        return shares;
    }
}
