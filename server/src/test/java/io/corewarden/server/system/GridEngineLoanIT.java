package io.corewarden.server.system;

import io.corewarden.testing.NeedsGridEngine;

@NeedsGridEngine
class GridEngineLoanIT extends LoanScenario {

    @Override
    LoanScenarioLab startLab(int hosts, int cpusPerHost) throws Exception {
        return GridEngineLoanLab.up(hosts, cpusPerHost);
    }

    /** The host is fenced, the borrower is tagged, and a suspension is noted and made. */
    @Override
    int changesToFirstSuspension() {
        return 4;
    }
}
