package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.JobRun;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The jobs on one host whose owners could spare their CPUs. It serves one borrower after another. */
final class Stock {

    /** The victims that would free so many CPUs or, if there are none, why. */
    record Offer(int shortfall, List<Tenant> victims, Hindrance otherwise) {}

    private record Examined(List<Tenant> outsideLoans, List<Tenant> stoppable, Set<Protection> protections) {}

    private final List<Tenant> over;
    private final int cpus;
    private final Ledger ledger;
    private final Function<JobRun, @Nullable Protection> protection;
    private final List<Offer> offers = new ArrayList<>();
    private @Nullable Examined examined;
    private int stoppableCpus;

    Stock(List<Tenant> over, Ledger ledger, Function<JobRun, @Nullable Protection> protection) {
        this.over = over;
        this.cpus = Victims.cpus(over);
        this.ledger = ledger;
        this.protection = protection;
    }

    /** Protected or not. */
    int cpus() {
        return cpus;
    }

    int stoppableCpus() {
        examined();
        return stoppableCpus;
    }

    /** False if so many victims, of owners who are at least that far over, cannot be enough. It examines no job. */
    boolean mayFree(int shortfall, int victims, double leastExcess) {
        int all = 0;
        long widest = 0;
        for (int index = 0; index < over.size() && victims > 0; index++) {
            Tenant tenant = over.get(index);
            if (tenant.account().excess() >= leastExcess) {
                all += tenant.cpus();
                widest = Math.max(widest, tenant.cpus());
            }
        }
        return Math.min(all, victims * widest) >= shortfall;
    }

    Set<Protection> protections() {
        return examined().protections();
    }

    /** A host's {@code mayIdle} changes only with a loan, and that makes a new stock. */
    Offer offer(int shortfall, int mayIdle) {
        for (Offer offer : offers) {
            if (offer.shortfall() == shortfall) {
                return offer;
            }
        }
        List<Tenant> victims = Victims.fewest(examined().stoppable(), shortfall, mayIdle);
        Offer offer = new Offer(shortfall, victims, victims.isEmpty() ? whyNone(shortfall) : Hindrance.NOBODY_OVER);
        offers.add(offer);
        return offer;
    }

    private Hindrance whyNone(int shortfall) {
        if (Victims.couldFree(examined().stoppable(), shortfall)) {
            return Hindrance.WOULD_IDLE;
        }
        return !protections().isEmpty() && Victims.couldFree(examined().outsideLoans(), shortfall)
                ? Hindrance.VICTIMS_PROTECTED
                : Hindrance.NOBODY_OVER;
    }

    private Examined examined() {
        if (examined == null) {
            examined = new Examined(new ArrayList<>(), new ArrayList<>(), EnumSet.noneOf(Protection.class));
            over.sort(Victims.ORDER);
            for (Tenant tenant : over) {
                if (!ledger.isInLoan(tenant.run())) {
                    examined.outsideLoans().add(tenant);
                    Protection found = protection.apply(tenant.run());
                    if (found == null) {
                        examined.stoppable().add(tenant);
                        stoppableCpus += tenant.cpus();
                    } else {
                        examined.protections().add(found);
                    }
                }
            }
        }
        return examined;
    }
}
