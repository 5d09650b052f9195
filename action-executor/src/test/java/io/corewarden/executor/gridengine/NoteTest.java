package io.corewarden.executor.gridengine;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.gridengine.Window.Change;
import io.corewarden.executor.gridengine.Window.Limit;
import io.corewarden.executor.scheduler.Lender.Deal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NoteTest {

    @Test
    void notesComeBackWholeFromATextThatQconfCanHold() {
        List<Subject> victims = List.of(new Subject("1", "17", "a@b/c+d", "n1"), new Subject("4.2", "18", null, null));
        Note open = new Note(
                new Deal(new Loan("k3", "n1", victims), "9.1"),
                Set.of("1:17"),
                Optional.of(new Window(
                        "42",
                        "all.q",
                        2,
                        "h=n*|m,h_rt=60",
                        List.of("2-9:1"),
                        Map.of(Limit.LOAD_THRESHOLDS, new Change("np_load_avg=1.75,mem_free=1G", "mem_free=1G")))));
        Note shut = open.with(Optional.empty()).resumed("1");

        String text = open.text() + "@an-admins-remark@" + shut.text();

        assertThat(text).matches("[\\w.:/+@~-]+");
        assertThat(Note.parseAll("n1", text)).containsExactly(open, shut);
    }
}
