package io.corewarden.executor.pbs;

import io.corewarden.executor.contract.SchedulerContract;
import io.corewarden.executor.contract.Testbed;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.PbsLab;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** With {@code -Dpbs.record=true} it also writes what {@link PbsContractTest} plays back. */
@NeedsPbs
class PbsContractIT extends SchedulerContract {

    private static PbsLab lab;

    private final Recording recording = Recording.start();
    private String test;

    @BeforeAll
    static void up() throws IOException {
        lab = PbsLab.up(2, 2);
    }

    @AfterAll
    static void down() throws IOException {
        lab.close();
    }

    @AfterEach
    void keepTheRecording() throws IOException {
        if (Boolean.getBoolean("pbs.record")) {
            recording.save(PbsTestbed.fileOf(test), lab.directory());
        }
    }

    @Override
    protected Testbed testbed(String name) {
        test = name;
        return new PbsTestbed(recording, lab);
    }
}
