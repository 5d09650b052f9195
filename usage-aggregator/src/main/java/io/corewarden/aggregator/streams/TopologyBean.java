package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.AggregatorSettings;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.sample.SampleChecks;
import io.quarkus.arc.lookup.LookupIfProperty;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import java.lang.System.Logger.Level;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** Hands the topology to Quarkus, which runs it if this process has the aggregator role. */
@ApplicationScoped
class TopologyBean {

    @Produces
    @LookupIfProperty(name = "corewarden.roles.aggregator", stringValue = "true")
    Topology topology(BusAddress bus, AggregatorSettings settings, SampleChecks checks) {
        return UsageTopology.build(bus.cluster(), settings, checks);
    }

    /** Bad input never gets this far, so the usual cause is a broker that was away too long. */
    @Produces
    StreamsUncaughtExceptionHandler carryOn() {
        return failure -> {
            System.getLogger(TopologyBean.class.getName())
                    .log(Level.WARNING, "The aggregator failed, and resumes from its last commit: " + failure);
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        };
    }
}
