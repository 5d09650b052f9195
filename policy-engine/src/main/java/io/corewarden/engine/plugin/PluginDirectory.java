package io.corewarden.engine.plugin;

import io.corewarden.api.PolicyFactory;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Where a site keeps its plugins. Nothing that is wrong in it keeps the other policies from running.
 *
 * @param named whether the site named it, so that it must exist
 */
public record PluginDirectory(Path path, boolean named) {

    private static final int MAX_JARS = 50;
    private static final int MAX_FACTORIES = 20;
    private static final long MAX_JAR_BYTES = 256 << 20;

    /** What was found, and why a file, by its name, gave nothing. */
    public record Contents(List<Plugin> plugins, Map<String, Fault> broken) {

        public static final Contents NONE = new Contents(List.of(), Map.of());
    }

    /** Hidden files are left out: they are unfinished copies, or what macOS adds to an archive. */
    public List<Path> jars() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> nameOf(file).toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .filter(file -> !nameOf(file).startsWith("."))
                    .limit(MAX_JARS + 1)
                    .sorted()
                    .toList();
        }
    }

    /** Loads every jar anew. */
    public Contents load() {
        if (!named && !Files.isDirectory(path)) {
            return Contents.NONE;
        }
        List<Path> jars;
        try {
            jars = jars();
        } catch (IOException e) {
            return unusable("cannot be listed (" + cause(e) + "). Correct plugin-dir, or the directory");
        }
        if (jars.size() > MAX_JARS) {
            return unusable("holds more than " + MAX_JARS + " jars. Keep only plugins in it");
        }
        List<Plugin> plugins = new ArrayList<>();
        Map<String, Fault> broken = new LinkedHashMap<>();
        for (Path jar : jars) {
            try {
                plugins.addAll(Call.within(Plugin.LOAD_TIME, nameOf(jar), null, () -> load(jar)));
            } catch (FaultException e) {
                broken.put(nameOf(jar), e.fault());
            }
        }
        return new Contents(plugins, broken);
    }

    private Contents unusable(String why) {
        return new Contents(List.of(), Map.of(nameOf(path) + "/", new Fault(path + " " + why)));
    }

    private List<Plugin> load(Path jar) throws FaultException {
        ClassLoader loader = open(jar);
        Thread.currentThread().setContextClassLoader(loader);
        List<Plugin> plugins = new ArrayList<>();
        for (PolicyFactory factory : ServiceLoader.load(PolicyFactory.class, loader)) {
            require(plugins.size() < MAX_FACTORIES, "it has more than " + MAX_FACTORIES + " policies. Split it");
            plugins.add(new Plugin(String.valueOf(factory.name()), nameOf(jar), factory));
        }
        require(
                !plugins.isEmpty(),
                "it names no policy. List its factory's class in META-INF/services/" + PolicyFactory.class.getName()
                        + ", and pack libraries into the plugin's own jar");
        return plugins;
    }

    private ClassLoader open(Path jar) throws FaultException {
        try {
            require(Files.isRegularFile(jar), "it is not a file. Remove it, or mend the link");
            require(Files.size(jar) <= MAX_JAR_BYTES, "it is larger than 256 MiB. Is this the right file?");
            for (Path part : List.of(path, jar)) {
                require(
                        !isOpenToAll(part),
                        "anybody may write " + part + ", and a plugin has all of the server's rights."
                                + " Run chmod o-w on it");
            }
            return JarLoader.of(jar);
        } catch (ZipException e) {
            throw new FaultException(new Fault("it is not a whole jar (" + e.getMessage() + "). Copy it again"));
        } catch (IOException e) {
            throw new FaultException(new Fault("it cannot be read (" + cause(e) + ")"));
        }
    }

    private static boolean isOpenToAll(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return view != null && view.readAttributes().permissions().contains(PosixFilePermission.OTHERS_WRITE);
    }

    private static void require(boolean holds, String otherwise) throws FaultException {
        if (!holds) {
            throw new FaultException(new Fault(otherwise));
        }
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "it does not exist";
        }
        return e instanceof AccessDeniedException ? "permission denied" : e.toString();
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
