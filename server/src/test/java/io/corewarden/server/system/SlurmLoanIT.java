package io.corewarden.server.system;

import io.corewarden.testing.NeedsSlurm;
import java.io.IOException;

@NeedsSlurm
class SlurmLoanIT extends LoanScenario {

    @Override
    LoanScenarioLab startLab(int hosts, int cpusPerHost) throws IOException {
        return SlurmLoanLab.up(hosts, cpusPerHost);
    }

    /** Three jobs are marked, the node is fenced, and a suspension is announced and made. */
    @Override
    int changesToFirstSuspension() {
        return 6;
    }
}
