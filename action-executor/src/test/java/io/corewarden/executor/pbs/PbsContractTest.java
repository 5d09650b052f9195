package io.corewarden.executor.pbs;

import io.corewarden.executor.contract.SchedulerContract;
import io.corewarden.executor.contract.Testbed;
import java.io.IOException;

/** The contract on what OpenPBS 23.06.06 answered to {@link PbsContractIT}, for wherever there is no PBS. */
class PbsContractTest extends SchedulerContract {

    @Override
    protected Testbed testbed(String test) throws IOException {
        return new PbsTestbed(Recording.load(PbsTestbed.fileOf(test)), null);
    }
}
