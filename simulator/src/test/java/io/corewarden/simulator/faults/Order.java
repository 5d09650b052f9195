package io.corewarden.simulator.faults;

import io.corewarden.bus.decision.Decision;

/** A decision that was committed, and what has truly become of it. */
final class Order {

    final Decision decision;
    final long decided;
    final Site site;

    /** When its outcome was journalled. */
    long answered = Long.MAX_VALUE;

    boolean applied;
    boolean outcomeHandedToEngine;
    boolean told;

    Order(Decision decision, long decided, Site site) {
        this.decision = decision;
        this.decided = decided;
        this.site = site;
    }

    /** One policy's dealings with one run, or with a job that waits. */
    String matter() {
        return decision.policy() + " " + decision.subject().job() + "/"
                + decision.subject().run();
    }

    static String shortId(String id) {
        int slash = id.indexOf('/');
        return id.startsWith("found/") ? id : id.substring(0, 6) + (slash < 0 ? "" : id.substring(slash));
    }

    @Override
    public String toString() {
        String run = decision.subject().run() == null
                ? ""
                : ", run " + decision.subject().run();
        String loan = decision.loan() == null
                ? ""
                : ", loan " + shortId(decision.loan().id());
        return shortId(decision.id()) + " (" + decision.policy() + ", "
                + decision.mode().label() + ": " + decision.action().label() + " "
                + decision.subject().describe() + run + loan + ")";
    }
}
