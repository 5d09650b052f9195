package io.corewarden.console.pages.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FiguresTest {

    @Test
    void aChartKeepsItsGapsAndDropsItsEmptyEnds() {
        List<Double> line = Arrays.asList(null, 2.004, null, 0.0, null);
        Series series =
                new Series(10, List.of(0L, 10L, 20L, 30L, 40L), Map.of("granted", line, "used", line, "demand", line));

        Chart chart = Chart.job(series);

        assertThat(chart.data().get("times").toString()).isEqualTo("[10,20,30]");
        assertThat(chart.data().at("/lines/1/values").toString()).isEqualTo("[2.0,null,0.0]");
    }

    @Test
    void aChartOfNothingIsEmpty() {
        assertThat(Chart.job(new Series(10, List.of(), Map.of())).empty()).isTrue();
    }

    @Test
    void theHeatMapTellsUnknownFromIdleAndCountsStrays() {
        HeatMap map = new HeatMap(List.of(
                new NodeSummary("a", NodeState.SILENT, 8, null, 0, 0, null, null, null, 0, null),
                new NodeSummary("b\nc", NodeState.IDLE, 8, 8, 0, 0, 0.0, 0.0, 2.5, 1, null)));

        assertThat(map.toString()).isEqualTo("s\t8\t\ta\nf\t8\t2.5\tb?c");
    }

    @Test
    void evidenceTakesItsUnitsFromItsNames() {
        assertThat(Evidence.of(Map.of("freeMemoryBytes", 3L << 30)))
                .containsExactly(new Evidence("Free memory", List.of("3 GiB"), false));
        assertThat(Evidence.of(Map.of("harmed", List.of(Map.of("usedCpus", 0.125), Map.of("waitedSeconds", 5400)))))
                .containsExactly(new Evidence("Harmed", List.of("used CPUs 0.125", "waited 1 h 30 min"), true));
    }

    @Test
    void figuresAreAsPreciseAsTheirSizeDeserves() {
        assertThat(List.of(Say.number(0.254), Say.number(12.34), Say.number(123456.7), Say.count(1.0, "CPU")))
                .containsExactly("0.25", "12.3", "123,457", "1 CPU");
        assertThat(Say.duration(Duration.ofHours(49))).isEqualTo("2 d 1 h");
    }
}
