package io.corewarden.server.config;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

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
        List<Path> directories = directoriesOf(searchPath);
        return Arrays.stream(values())
                .filter(kind -> kind.commands().stream().allMatch(command -> isIn(directories, command)))
                .toList();
    }

    /** The first directory of {@code searchPath} that has all of its commands. */
    public Optional<Path> directoryOn(String searchPath) {
        return directoriesOf(searchPath).stream()
                .filter(directory -> commands().stream().allMatch(command -> isIn(List.of(directory), command)))
                .findFirst();
    }

    private static List<Path> directoriesOf(String searchPath) {
        return Arrays.stream(searchPath.split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Path::isAbsolute)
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
