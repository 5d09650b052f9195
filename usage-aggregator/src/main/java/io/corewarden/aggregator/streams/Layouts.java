package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.node.Claimant;
import io.corewarden.aggregator.node.Entry;
import io.corewarden.aggregator.node.Grants;
import io.corewarden.aggregator.node.NodeState;
import io.corewarden.aggregator.node.SampleClock;
import io.corewarden.aggregator.node.Tally;
import io.corewarden.aggregator.node.Unconfirmed;
import io.corewarden.aggregator.node.Window;
import io.corewarden.aggregator.rollup.DecayedTotal;
import io.corewarden.aggregator.rollup.Piece;
import io.corewarden.bus.state.Allocation.Grant;
import io.corewarden.bus.usage.NodeUsage.Hardware;

/** The order of each {@link Stored} record's fields, with the writer above its reader. */
final class Layouts {

    private Layouts() {}

    static void pack(Packer out, NodeState state) {
        SampleClock clock = state.clock();
        out.text(clock.bootId())
                .number(clock.uptimeMillis())
                .number(clock.endMillis())
                .number(clock.millis())
                .optional(state.window(), Layouts::pack)
                .list(state.unconfirmed(), Layouts::pack);
    }

    static NodeState nodeState(Unpacker in) {
        return new NodeState(
                new SampleClock(in.text(), in.number(), in.number(), in.number()),
                in.optional(Layouts::window),
                in.list(Layouts::unconfirmed));
    }

    private static void pack(Packer out, Window window) {
        out.number(window.startMillis())
                .number(window.endMillis())
                .number(window.millis())
                .one(window.hardware(), Layouts::pack)
                .list(window.entries(), Layouts::pack);
    }

    private static Window window(Unpacker in) {
        return new Window(in.number(), in.number(), in.number(), hardware(in), in.list(Layouts::entry));
    }

    private static void pack(Packer out, Hardware hardware) {
        out.number(hardware.onlineThreads())
                .number(hardware.presentThreads())
                .number(hardware.cores())
                .number(hardware.sockets())
                .number(hardware.memoryBytes())
                .number(hardware.availableMemoryBytes())
                .number(hardware.allowedThreads());
    }

    private static Hardware hardware(Unpacker in) {
        return new Hardware(in.count(), in.count(), in.count(), in.count(), in.number(), in.number(), in.count());
    }

    private static void pack(Packer out, Entry entry) {
        Tally tally = entry.tally();
        out.one(entry.claimant(), Layouts::pack)
                .number(entry.firstSeenMillis())
                .number(tally.millis())
                .figure(tally.used())
                .figure(tally.demand())
                .number(tally.peakKib())
                .list(tally.programs(), Layouts::pack);
    }

    private static Entry entry(Unpacker in) {
        return new Entry(
                claimant(in),
                in.number(),
                new Tally(in.number(), in.figure(), in.figure(), in.number(), in.list(Layouts::program)));
    }

    private static void pack(Packer out, Claimant claimant) {
        out.text(claimant.job()).number(claimant.uid()).text(claimant.user()).flag(claimant.vouched());
    }

    private static Claimant claimant(Unpacker in) {
        return new Claimant(in.text(), in.number(), in.text(), in.flag());
    }

    private static void pack(Packer out, Tally.Program program) {
        out.text(program.name())
                .number(program.pid())
                .number(program.processes())
                .number(program.threads())
                .figure(program.used())
                .figure(program.demand());
    }

    private static Tally.Program program(Unpacker in) {
        return new Tally.Program(in.text(), in.count(), in.count(), in.count(), in.figure(), in.figure());
    }

    private static void pack(Packer out, Unconfirmed claim) {
        out.one(claim.claimant(), Layouts::pack).number(claim.firstSeenMillis()).figure(claim.owedSeconds());
    }

    private static Unconfirmed unconfirmed(Unpacker in) {
        return new Unconfirmed(claimant(in), in.number(), in.figure());
    }

    static void pack(Packer out, Grants grants) {
        out.number(grants.cpus())
                .number(grants.polledMillis())
                .list(grants.live(), Layouts::pack)
                .list(grants.ended(), Layouts::pack);
    }

    static Grants grants(Unpacker in) {
        return new Grants(in.count(), in.number(), in.list(Layouts::grant), in.list(Layouts::ended));
    }

    private static void pack(Packer out, Grant grant) {
        out.text(grant.job())
                .text(grant.run())
                .text(grant.localId())
                .text(grant.user())
                .optional(grant.uid(), Packer::number)
                .number(grant.cpus());
    }

    private static Grant grant(Unpacker in) {
        return new Grant(in.text(), in.text(), in.text(), in.text(), in.optional(Unpacker::number), in.count());
    }

    private static void pack(Packer out, Grants.Ended ended) {
        out.one(ended.grant(), Layouts::pack).number(ended.goneMillis());
    }

    private static Grants.Ended ended(Unpacker in) {
        return new Grants.Ended(grant(in), in.number());
    }

    static void pack(Packer out, Piece piece) {
        out.text(piece.job())
                .text(piece.run())
                .text(piece.user())
                .text(piece.node())
                .number(piece.startMillis())
                .number(piece.millis())
                .figure(piece.granted())
                .figure(piece.used())
                .figure(piece.demand())
                .figure(piece.cpuSeconds())
                .number(piece.memoryBytes());
    }

    static Piece piece(Unpacker in) {
        return new Piece(
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                in.number(),
                in.number(),
                in.figure(),
                in.figure(),
                in.figure(),
                in.figure(),
                in.number());
    }

    static void pack(Packer out, DecayedTotal total) {
        out.figure(total.cpuSeconds()).number(total.asOfMillis());
    }

    static DecayedTotal total(Unpacker in) {
        return new DecayedTotal(in.figure(), in.number());
    }

    static void pack(Packer out, Handover handover) {
        out.number(handover.brokerMillis()).optional(handover.piece(), Layouts::pack);
    }

    static Handover handover(Unpacker in) {
        return new Handover(in.number(), in.optional(Layouts::piece));
    }
}
