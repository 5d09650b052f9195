package io.corewarden.engine.finding;

import io.corewarden.api.Standings;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One pool's owners, as a policy lists them. */
final class StandingsDraft implements Standings {

    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_MEMBERS = 200;

    private final String pool;
    private final long capacity;
    private final Runnable onEntry;
    private final List<PoolShares.Owner> owners = new ArrayList<>();

    StandingsDraft(String pool, long capacity, Runnable onEntry) {
        this.pool = name(pool);
        this.capacity = capacity;
        this.onEntry = onEntry;
    }

    @Override
    public Standings user(String name, double weight, double guarantee, long held, long suspended) {
        return add(new PoolShares.Owner(name(name), false, List.of(), weight, guarantee, held, suspended));
    }

    @Override
    public Standings group(
            String name, List<String> members, double weight, double guarantee, long held, long suspended) {
        List<String> names = members.stream()
                .sorted()
                .limit(MAX_MEMBERS)
                .map(StandingsDraft::name)
                .toList();
        return add(new PoolShares.Owner(name(name), true, names, weight, guarantee, held, suspended));
    }

    private Standings add(PoolShares.Owner owner) {
        if (!Double.isFinite(owner.weight()) || !Double.isFinite(owner.guarantee())) {
            throw new IllegalArgumentException("the weight and the guarantee of " + owner.name() + " must be finite");
        }
        onEntry.run();
        owners.add(owner);
        return this;
    }

    /** In an order that depends on the figures alone, so that equal standings are equal records. */
    PoolShares at(Instant time) {
        return new PoolShares(
                time,
                pool,
                capacity,
                owners.stream()
                        .sorted(Comparator.comparingLong(PoolShares.Owner::held)
                                .reversed()
                                .thenComparing(PoolShares.Owner::name)
                                .thenComparing(PoolShares.Owner::group))
                        .limit(PoolShares.MAX_OWNERS)
                        .toList());
    }

    private static String name(String text) {
        return Text.printable(text, MAX_NAME_LENGTH);
    }
}
