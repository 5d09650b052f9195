package io.corewarden.console.model;

import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.Paging;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Picks one page from a long list in one pass, holding no more than the page. */
final class Ranking<T> {
    private record Ranked<T>(Rank rank, T item) {}

    private final Comparator<Rank> order;
    private final PriorityQueue<Ranked<T>> lastFirst;
    private final @Nullable Rank after;
    private final int limit;
    private int total;
    private boolean more;

    Ranking(Paging paging, boolean reverse) {
        order = reverse ? Comparator.reverseOrder() : Comparator.naturalOrder();
        lastFirst = new PriorityQueue<>(Comparator.comparing(Ranked::rank, order.reversed()));
        after = paging.cursor() == null ? null : Rank.ofCursor(paging.cursor());
        limit = paging.limit();
    }

    static <T> Ranking<T> of(Collection<T> items, Function<T, Rank> rank, Paging paging) {
        Ranking<T> ranking = new Ranking<>(paging, false);
        items.forEach(item -> ranking.offer(rank.apply(item), item));
        return ranking;
    }

    static Paging atMost(int limit, Paging paging) {
        return new Paging(Math.min(limit, paging.limit()), paging.cursor());
    }

    void offer(Rank rank, T item) {
        total++;
        if (after != null && order.compare(rank, after) <= 0) {
            return;
        }
        if (lastFirst.size() == limit) {
            more = true;
            if (order.compare(rank, lastFirst.element().rank()) >= 0) {
                return;
            }
            lastFirst.remove();
        }
        lastFirst.add(new Ranked<>(rank, item));
    }

    List<T> items() {
        return lastFirst.stream()
                .sorted(Comparator.comparing(Ranked::rank, order))
                .map(Ranked::item)
                .toList();
    }

    <A> Page<A> page(Function<T, A> answer) {
        return new Page<>(
                items().stream().map(answer).toList(),
                total,
                more ? lastFirst.element().rank().cursor() : null);
    }
}
