package io.corewarden.console.model;

import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.JobState;
import io.corewarden.console.answer.Load;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.ShareSummary;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.live.JobSet;
import io.corewarden.console.live.JobTotals;
import io.corewarden.console.live.ListedJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who has the cluster? Counts come from the listing, and shares from fair-share itself. */
record Users(Moment moment) {
    Page<UserSummary> find(UserQuery query, Paging paging, Whose whose) {
        Search search = Search.of(query.search());
        Ranking<String> ranking = new Ranking<>(paging, query.reverse());
        for (String user : moment.present().listing().users()) {
            if (whose.includes(user)
                    && (!query.waiting() || jobsOf(user).totals().waiting() > 0)
                    && search.finds(user)) {
                ranking.offer(rank(user, query.sort()), user);
            }
        }
        Map<String, List<ShareSummary>> shares = sharesByUser();
        return ranking.page(user -> {
            JobTotals jobs = jobsOf(user).totals();
            return new UserSummary(
                    user,
                    jobs.running(),
                    jobs.suspended(),
                    jobs.waiting(),
                    jobs.runningCpus(),
                    jobs.suspendedCpus(),
                    jobs.waitingCpus(),
                    waitingSince(user),
                    load(user).orElse(null),
                    shares.getOrDefault(user, List.of()),
                    moment.present().engine().findingsOfUser(user));
        });
    }

    private Rank rank(String user, UserQuery.Sort sort) {
        return switch (sort) {
            case NAME -> Rank.byId(user);
            case CPUS -> Rank.largestFirst(jobsOf(user).totals().runningCpus(), user);
            case USED -> Rank.largestFirst(load(user).map(Load::used).orElse(null), user);
            case WAIT -> Rank.oldestFirst(waitingSince(user), user);
        };
    }

    private @Nullable Instant waitingSince(String user) {
        return jobsOf(user).totals().waiting() == 0
                ? null
                : inState(user, JobState.QUEUED)
                        .map(listed -> listed.job().submitted())
                        .min(Comparator.naturalOrder())
                        .orElse(null);
    }

    private Optional<Load> load(String user) {
        return inState(user, JobState.RUNNING)
                .map(listed -> listed.load(moment.now()))
                .filter(Objects::nonNull)
                .reduce((sum, more) -> new Load(
                        sum.granted() + more.granted(),
                        sum.used() + more.used(),
                        sum.demand() + more.demand(),
                        sum.memoryBytes() + more.memoryBytes()))
                .map(Figures::rounded);
    }

    private Stream<ListedJob> inState(String user, JobState state) {
        return jobsOf(user).jobs().stream().filter(listed -> listed.job().state() == state);
    }

    private JobSet jobsOf(String user) {
        return moment.present().listing().jobsOf(user);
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
