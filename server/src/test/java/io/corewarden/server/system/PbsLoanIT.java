package io.corewarden.server.system;

import io.corewarden.testing.NeedsPbs;

@NeedsPbs
class PbsLoanIT extends LoanScenario {
    @Override
    LoanScenarioLab startLab(int hosts, int cpusPerHost) throws Exception {
        return PbsLoanLab.up(hosts, cpusPerHost);
    }

    /** The host is fenced, and a suspension is marked and made. */
    @Override
    int changesToFirstSuspension() {
        return 3;
    }
}
