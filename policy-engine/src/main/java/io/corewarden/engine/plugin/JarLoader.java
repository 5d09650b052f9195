package io.corewarden.engine.plugin;

import io.corewarden.api.PolicyFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Sees one jar, the JDK and the policy API. It reads a nameless copy of the jar, since a {@code URLClassLoader} would
 * read garbage once an admin has copied a new version over the old. The copy goes when this is collected.
 */
final class JarLoader extends ClassLoader {

    private static final String API = PolicyFactory.class.getPackageName() + ".";

    private static final int MAX_CLASS_BYTES = 16 << 20;

    private final JarFile jar;

    private JarLoader(String name, JarFile jar) {
        super(name, getPlatformClassLoader());
        this.jar = jar;
    }

    static JarLoader of(Path file) throws IOException {
        Path copy = Files.createTempFile("corewarden-plugin-", ".jar");
        try {
            try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
                Files.copy(file, out);
            }
            return new JarLoader(
                    String.valueOf(file.getFileName()),
                    new JarFile(copy.toFile(), false, ZipFile.OPEN_READ, Runtime.version()));
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    /** The API comes from the engine even if the jar has a copy, or the two could not talk. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith(API)) {
            return Class.forName(name, false, PolicyFactory.class.getClassLoader());
        }
        JarEntry entry = jar.getJarEntry(name.replace('.', '/') + ".class");
        if (entry == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(MAX_CLASS_BYTES + 1);
            if (bytes.length > MAX_CLASS_BYTES) {
                throw new ClassFormatError(name + " unpacks to more than 16 MiB, which no class does");
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        JarEntry entry = jar.getJarEntry(name);
        try {
            return entry == null ? null : new URL("plugin", "", -1, "/" + getName() + "/" + name, new Opener(entry));
        } catch (MalformedURLException e) {
            return null;
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL found = findResource(name);
        return Collections.enumeration(found == null ? List.of() : List.of(found));
    }

    private final class Opener extends URLStreamHandler {

        private final JarEntry entry;

        Opener(JarEntry entry) {
            this.entry = entry;
        }

        @Override
        protected URLConnection openConnection(URL resource) {
            return new URLConnection(resource) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() throws IOException {
                    return jar.getInputStream(entry);
                }
            };
        }
    }
}
