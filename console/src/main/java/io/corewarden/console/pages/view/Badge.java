package io.corewarden.console.pages.view;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.Result;
import io.quarkus.qute.TemplateExtension;

/** A state in one word. In a template, {@code state.badge} makes one. */
public record Badge(String text, Tone tone) {

    @TemplateExtension
    public static Badge badge(Health health) {
        return switch (health) {
            case OK -> new Badge("ok", Tone.GOOD);
            case WARNING -> new Badge("warning", Tone.WARN);
            case DOWN -> new Badge("down", Tone.BAD);
        };
    }

    @TemplateExtension
    public static Badge badge(Mode mode) {
        return new Badge(mode.label(), mode == Mode.ENFORCE ? Tone.INFO : Tone.PLAIN);
    }

    @TemplateExtension
    public static Badge badge(JobPhase state) {
        Tone tone = switch (state) {
            case RUNNING -> Tone.GOOD;
            case SUSPENDED -> Tone.WARN;
            case QUEUED -> Tone.INFO;
            case HELD, OTHER, ENDED -> Tone.PLAIN;
        };
        return new Badge(state.label(), tone);
    }

    @TemplateExtension
    public static Badge badge(NodeState state) {
        Tone tone = switch (state) {
            case BUSY -> Tone.GOOD;
            case SILENT, OVERLOADED -> Tone.WARN;
            case IDLE, UNAVAILABLE -> Tone.PLAIN;
        };
        return new Badge(state.label(), tone);
    }

    @TemplateExtension
    public static Badge badge(Result result) {
        Tone tone = switch (result) {
            case APPLIED, ENDED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case EXPIRED -> Tone.WARN;
            case PENDING -> Tone.INFO;
            case OBSERVED, SKIPPED, UNKNOWN -> Tone.PLAIN;
        };
        return new Badge(result.label(), tone);
    }

    @TemplateExtension
    public static Badge badge(OpenLoan.Phase phase) {
        return new Badge(phase.label(), phase == OpenLoan.Phase.RUNNING ? Tone.INFO : Tone.PLAIN);
    }
}
