package io.corewarden.simulator.faults;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What came of one seed.
 *
 * @param reached how often each fault, action and step of a loan came up
 * @param recoveryMillis from the end of the faults until all was well
 */
record Story(long seed, List<Line> lines, Map<String, Integer> reached, Optional<Breach> breach, long recoveryMillis) {

    record Line(long millis, String who, String what) {

        private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("mm:ss.S", Locale.ROOT);

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT, "%s  %-10s %s", TIME.format(LocalTime.ofNanoOfDay(millis * 1_000_000)), who, what);
        }
    }

    record Breach(Check check, String how) {}

    String trace() {
        return lines.stream().map(Line::toString).collect(Collectors.joining("\n"));
    }

    String verdict() {
        return "Seed " + seed
                + breach.map(found -> " breaks \"" + found.check().sentence + "\": " + found.how())
                        .orElse(" keeps every promise.");
    }

    String report() {
        return verdict() + "\nReplay it with: ./mvnw test -pl simulator -am -Dsurefire.failIfNoSpecifiedTests=false"
                + " -Dtest='FaultSimulationTest#oneSeedIsReplayed' -Dseed=" + seed + "\n\n" + trace();
    }
}
