package io.corewarden.console.model;

import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.index.Axis;
import io.corewarden.console.index.Past;
import io.corewarden.console.index.ShareIndex.Holder;
import io.corewarden.console.index.Track;
import io.corewarden.console.index.UsageIndex;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answers that are series. Those on one page share their axis, so that they can be compared by eye. */
record Plots(Past past, Period period, Instant now) {
    /** Empty if no such run was measured. */
    Optional<RunUsage> usage(String job, @Nullable String wanted, Paging paging, Whose whose) {
        // Schedulers use an id again in time, for anybody's job.
        List<String> runs = past.usage().runsOf(job).stream()
                .filter(run -> whose.includes(run.user()))
                .map(UsageIndex.Run::id)
                .toList();
        if (runs.isEmpty() || (wanted != null && !runs.contains(wanted))) {
            return Optional.empty();
        }
        String run = wanted != null ? wanted : runs.get(runs.size() - 1);
        Map<String, UsageIndex.Sighting> sightings = past.usage().sightingsOf(job, run);
        Ranking<Map.Entry<String, UsageIndex.Sighting>> nodes = Ranking.of(
                sightings.entrySet(),
                on -> Rank.largestFirst(Figures.excess(on.getValue().load()), on.getKey()),
                Ranking.atMost(RunUsage.MAX_NODES, paging));
        Map<String, Track> tracks = nodes.items().stream()
                .map(Map.Entry::getKey)
                .collect(Collectors.toMap(
                        Function.identity(), node -> past.usage().onNode(job, run, node, period)));
        Axis axis = Axis.over(period, now, tracks.values());
        Track total = past.usage().total(job, run, period);
        return Optional.of(new RunUsage(
                job,
                run,
                runs,
                Axis.over(period, now, List.of(total)).plot(total),
                nodes.page(on -> new RunUsage.OnNode(
                        on.getKey(),
                        on.getValue().at(),
                        Figures.rounded(on.getValue().load()),
                        on.getValue().topProcesses(),
                        axis.plot(Objects.requireNonNull(tracks.get(on.getKey())))))));
    }

    RunUsage unmeasured(String job) {
        Track nothing = past.usage().total("", "", period);
        return new RunUsage(
                job, null, List.of(), Axis.over(period, now, List.of()).plot(nothing), new Page<>(List.of(), 0, null));
    }

    Page<ShareHistory> shares(@Nullable String pool, Paging paging, Predicate<Holder> wanted) {
        Ranking<Holder> ranking = new Ranking<>(Ranking.atMost(ShareHistory.MAX_OWNERS, paging), false);
        past.shares().peaks(pool, period, now).forEach((holder, peak) -> {
            if (wanted.test(holder)) {
                ranking.offer(
                        new Rank(-peak, holder.pool(), holder.owner() + (holder.group() ? " group" : "")), holder);
            }
        });
        Map<Holder, Track> tracks = ranking.items().stream()
                .collect(Collectors.toMap(
                        Function.identity(), holder -> past.shares().track(holder, period, now)));
        Axis axis = Axis.over(period, now, tracks.values());
        return ranking.page(holder -> new ShareHistory(
                holder.pool(), holder.owner(), holder.group(), axis.plot(Objects.requireNonNull(tracks.get(holder)))));
    }
}
