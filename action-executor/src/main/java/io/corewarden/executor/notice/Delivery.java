package io.corewarden.executor.notice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The ways by which a note may reach the one whom it must reach. Any one of them is enough. */
public final class Delivery {

    private final List<Parcel> parcels;
    private final List<String> obstacles;

    Delivery(List<Parcel> parcels, List<String> obstacles) {
        this.parcels = List.copyOf(parcels);
        this.obstacles = List.copyOf(obstacles);
    }

    /** Whether the site has set up any such way. */
    public boolean hasWay() {
        return !parcels.isEmpty();
    }

    /** Empty while none has succeeded and one still may. */
    public Optional<Receipt> receipt() {
        List<String> failures = new ArrayList<>(obstacles);
        boolean open = false;
        for (Parcel parcel : parcels) {
            Optional<Receipt> receipt = parcel.receipt();
            if (receipt.isPresent() && receipt.get().reached()) {
                return receipt;
            }
            open |= receipt.isEmpty();
            receipt.ifPresent(failure -> failures.add(failure.detail()));
        }
        return open ? Optional.empty() : Optional.of(new Receipt(false, String.join(" ", failures)));
    }
}
