package io.corewarden.server.config;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The batch schedulers that a site can name. */
public enum SchedulerKind {
    SLURM,
    PBS,
    GRIDENGINE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Those whose commands are in the directories of {@code searchPath}. */
    public static List<SchedulerKind> foundOn(String searchPath) {
        List<Path> directories = Arrays.stream(searchPath.split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
        return Arrays.stream(values())
                .filter(kind -> kind.commands().stream().allMatch(command -> isIn(directories, command)))
                .toList();
    }

    /** A qstat proves little: all three have one, and Slurm imitates pbsnodes too. */
    private List<String> commands() {
        return switch (this) {
            case SLURM -> List.of("squeue", "scontrol");
            case PBS -> List.of("qstat", "qmgr");
            case GRIDENGINE -> List.of("qstat", "qconf");
        };
    }

    private static boolean isIn(List<Path> directories, String command) {
        return directories.stream()
                .map(directory -> directory.resolve(command))
                .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }
}
