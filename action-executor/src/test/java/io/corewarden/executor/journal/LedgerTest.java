package io.corewarden.executor.journal;

import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.executor.Decisions;
import io.corewarden.executor.FakeClock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LedgerTest {

    private final FakeClock clock = new FakeClock();
    private final Journal journal = new MemoryJournal();
    private final Ledger ledger = new Ledger(journal, clock);

    @Test
    void aYearOfDecisionsLeavesASmallJournalThatStillHoldsAllThatIsOpen() {
        Instant start = clock.instant();
        Entry.Intent intent = new Entry.Intent(new Decisions(clock).to(Action.RELEASE, FIRST_RUN), start);
        Entry.Suspension suspension =
                new Entry.Suspension("77", "d0", FIRST_RUN, start, start, Entry.Suspension.Phase.IN_FORCE);
        ledger.write(intent);
        ledger.write(suspension);
        Outcome unsent = finish("unsent");
        for (int hour = 0; hour < 8_760; hour++) {
            clock.advance(Duration.ofHours(1));
            ledger.delivered(finish("k" + hour));
        }

        Ledger restarted = new Ledger(journal, clock);
        assertThat(journal.read()).hasSizeLessThan(1_200);
        assertThat(restarted.intents()).containsExactly(intent);
        assertThat(restarted.suspensions()).containsExactly(suspension);
        assertThat(restarted.outbox()).containsExactly(unsent);
        assertThat(restarted.knows("k8600")).isTrue();
        assertThat(restarted.knows("k0")).isFalse();
    }

    @Test
    void aFloodOfDecisionsIsRememberedOnlyUpToTheLimit() {
        for (int i = 0; i <= Ledger.MAX_REMEMBERED; i++) {
            ledger.write(new Entry.Delivered("k" + i, clock.instant()));
        }

        assertThat(ledger.knows("k0")).isFalse();
        assertThat(ledger.knows("k1")).isTrue();
    }

    private Outcome finish(String key) {
        Outcome outcome = new Outcome(key, clock.instant(), Action.NOTIFY, FIRST_RUN, Outcome.Status.APPLIED, "Sent.");
        ledger.write(new Entry.Finished(key, outcome));
        return outcome;
    }
}
