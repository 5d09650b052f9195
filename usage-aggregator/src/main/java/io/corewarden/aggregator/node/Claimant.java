package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.Evidence;
import io.corewarden.bus.text.Text;
import java.util.regex.Pattern;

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
    private static final Pattern JOB_ID = Pattern.compile("[!#-\\[\\]-~]{0," + MAX_LENGTH + "}");

    static Claimant of(Claim claim) {
        String job = JOB_ID.matcher(claim.getJob()).matches() ? claim.getJob() : "";
        boolean ownWord = claim.getEvidence() == Evidence.EVIDENCE_ENVIRONMENT
                || claim.getJob().isEmpty();
        return new Claimant(
                job,
                Integer.toUnsignedLong(claim.getUid()),
                Text.printable(claim.getUser(), MAX_LENGTH),
                claim.getObscure() || !ownWord);
    }

    /** The same for a job's processes whatever their evidence, which may change from sample to sample. */
    String key() {
        return uid + "/" + (job.isEmpty() ? (vouched ? "/obscure" : "/outside") : job);
    }
}
