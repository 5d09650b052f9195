package io.corewarden.console.model;

import io.corewarden.bus.engine.Refusal;
import io.corewarden.console.answer.DecisionSummary;

/** Goes over what a job's story is made from, before any of it is put into words. */
interface Censor {
    Censor NONE = new Censor() {};

    default DecisionSummary censored(DecisionSummary decision) {
        return decision;
    }

    default String reasonOf(Refusal refusal) {
        return refusal.reason();
    }
}
