package io.corewarden.testing;

import java.util.List;

/** Decides for {@link NeedsSlurm}. */
final class SlurmCondition extends LabCondition {

    SlurmCondition() {
        super(
                "Slurm",
                List.of("slurmctld", "slurmd", "sbatch", "munged", "mpirun"),
                "slurmctld, slurmd, slurm-client, munge, openmpi-bin");
    }
}
