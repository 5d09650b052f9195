package io.corewarden.console.pages.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class AddressTest {

    private static final Instant NOW = Instant.parse("2027-01-02T00:00:00Z");
    private static final Address JOBS = Address.of("/jobs");

    @Test
    void aValueCannotAddAParameter() {
        assertThat(JOBS.with("user", "a&b=c #d").url()).isEqualTo("/jobs?user=a%26b%3Dc%20%23d");
    }

    @Test
    void blanksAroundAPastedValueAreDroppedAndABlankValueIsAbsent() {
        assertThat(JOBS.with("user", " bob\t").with("node", " ").url()).isEqualTo("/jobs?user=bob");
    }

    @Test
    void sortingKeepsTheFiltersAndStartsTheListAgain() {
        Order order = new Order(JOBS.with("user", "bob").pageOf("jobs", "x"), "cpus", false);

        assertThat(order.link("used")).isEqualTo("/jobs?user=bob&sort=used");
        assertThat(order.link("cpus")).isEqualTo("/jobs?user=bob&sort=cpus&reverse=true");
        assertThat(order.direction("cpus", true)).isEqualTo("descending");
    }

    @Test
    void aSpanReachesBackFromNow() {
        assertThat(JOBS.with("since", "24h").period(NOW, "1h").since()).isEqualTo("2027-01-01T00:00:00Z");
        assertThat(JOBS.period(NOW, "all")).isEqualTo(Period.ALL);
        assertThatThrownBy(() -> JOBS.with("since", "7").period(NOW, "all"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("has no unit");
    }
}
