package io.corewarden.console.index;

/** An outcome has its decision's id, with an ending if it tells what happened later. */
public final class OutcomeIds {
    public static final String END = "/end";
    public static final String ALERT = "/alert";

    private OutcomeIds() {}

    public static String decisionOf(String outcomeId) {
        String ending = outcomeId.endsWith(END) ? END : outcomeId.endsWith(ALERT) ? ALERT : "";
        return outcomeId.substring(0, outcomeId.length() - ending.length());
    }

    /** Whether there may be no decision behind it: the loan was found in the scheduler, or a proposal was refused. */
    static boolean isLoose(String outcomeId) {
        return decisionOf(outcomeId).contains("/");
    }
}
