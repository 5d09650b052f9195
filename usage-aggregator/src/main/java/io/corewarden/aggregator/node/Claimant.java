package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.text.Text;

/**
 * One user's processes that name one job, or none.
 *
 * @param job empty if they name none
 * @param vouched whether more than their own word puts them inside some job, so that they are no strays
 */
public record Claimant(String job, long uid, String user, boolean vouched) {

    /** Takes whatever a window has no room to list. */
    static final Claimant OTHERS = new Claimant("", 0, "", true);

    private static final int MAX_LENGTH = 64;

    static Claimant of(Claim claim) {
        String job = isJobId(claim.getJob()) ? claim.getJob() : "";
        boolean ownWord = claim.getEvidence() == Evidence.EVIDENCE_ENVIRONMENT
                || claim.getJob().isEmpty();
        return new Claimant(
                job,
                Integer.toUnsignedLong(claim.getUid()),
                Text.printable(claim.getUser(), MAX_LENGTH),
                claim.getObscure() || !ownWord);
    }

    private static boolean isJobId(String text) {
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (letter <= ' ' || letter > '~' || letter == '"' || letter == '\\') {
                return false;
            }
        }
        return text.length() <= MAX_LENGTH;
    }

    /** The same for a job's processes whatever their evidence, which may change from sample to sample. */
    record Key(long uid, String job, boolean obscure) {}

    Key key() {
        return new Key(uid, job, job.isEmpty() && vouched);
    }
}
