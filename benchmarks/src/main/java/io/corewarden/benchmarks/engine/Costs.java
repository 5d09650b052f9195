package io.corewarden.benchmarks.engine;

import java.util.ArrayList;
import java.util.List;

/** What each of a series of seconds cost, in milliseconds of CPU. */
final class Costs {

    private final List<Meter.Reading> readings = new ArrayList<>();

    void add(Meter.Reading reading) {
        readings.add(reading);
    }

    /** A collection falls on whoever allocates next, so the mean pays for the collector by the byte instead. */
    double mean(double collectorNanosPerByte) {
        return readings.stream()
                .mapToDouble(reading -> (reading.nanos() + reading.bytes() * collectorNanosPerByte) / 1e6)
                .average()
                .orElseThrow();
    }

    /** With any collection that fell in it. */
    double worst() {
        return readings.stream()
                .mapToDouble(reading -> (reading.nanos() + reading.collectorNanos()) / 1e6)
                .max()
                .orElseThrow();
    }
}
