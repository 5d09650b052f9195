package io.corewarden.engine.settings;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A YAML file of settings. It is read as a tree of text, never as objects, so {@code 00:01:30} and
 * {@code off} mean what the reader of that key takes them for. Every error is an
 * {@link InvalidSettingException}.
 */
public final class SettingsFile {

    public static final int MAX_BYTES = 1 << 20;

    /** Text copied from a web page has no-break spaces where YAML needs plain ones. */
    private static final Pattern PASTED_SPACE = Pattern.compile("(?m)(?:^|(?<=[:,-]))[ \\x{A0}]++");

    private static final Pattern TOP_LEVEL_KEY = Pattern.compile("[\"']?(\\w[\\w-]*+)[\"']?\\s*+:");

    private final YamlSection root;

    private SettingsFile(YamlSection root) {
        this.root = root;
    }

    public static SettingsFile read(Path file) {
        return parse(file.toString(), textOf(file));
    }

    public static String textOf(Path file) {
        StringWriter text = new StringWriter();
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InvalidSettingException(file + ": larger than 1 MiB. Is this the right file?");
            }
            try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
                reader.transferTo(text);
            }
        } catch (NoSuchFileException e) {
            throw new InvalidSettingException(file + ": no such file. Check the path.");
        } catch (AccessDeniedException e) {
            throw new InvalidSettingException(file + ": permission denied. Run as a user who may read it.");
        } catch (CharacterCodingException e) {
            throw new InvalidSettingException(file + ": not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new InvalidSettingException(file + ": cannot be read (" + e.getMessage() + "). Check the path.");
        }
        return text.toString();
    }

    /** Reads {@code text}, calling it {@code name} in errors. */
    public static SettingsFile parse(String name, String text) {
        String plain = PASTED_SPACE
                .matcher(text)
                .replaceAll(found -> " ".repeat(found.group().length()));
        return new SettingsFile(YamlSection.root(new Source(name, plain), compose(name, plain)));
    }

    /** As {@link #parse}, for a reader that leaves these top-level keys to another. Nothing under them is an error. */
    public static SettingsFile parseWithout(List<String> keys, String name, String text) {
        SettingsFile file;
        try {
            file = parse(name, text);
        } catch (InvalidSettingException notYaml) {
            file = parse(name, blankOut(keys, text));
        }
        file.passOver(keys);
        return file;
    }

    /** Keeps the lines' numbers. */
    private static String blankOut(List<String> keys, String text) {
        StringBuilder kept = new StringBuilder();
        boolean blanking = false;
        for (String line : text.lines().toList()) {
            Matcher key = TOP_LEVEL_KEY.matcher(line);
            if (key.lookingAt()) {
                blanking = keys.contains(key.group(1));
            }
            kept.append(blanking ? "" : line).append('\n');
        }
        return kept.toString();
    }

    /** These top-level keys are not unknown, though nobody reads them here. */
    public void passOver(List<String> keys) {
        keys.forEach(root::has);
    }

    /**
     * As {@link Settings#invalid}, but placed at the line and column of one character of the key's text.
     *
     * @param offset counts code points from the start of {@link Settings#text}
     */
    public static InvalidSettingException invalidAt(Settings section, String key, int offset, String problem) {
        return section instanceof YamlSection yaml
                ? yaml.invalidAt(key, offset, problem)
                : section.invalid(key, problem);
    }

    public Settings root() {
        return root;
    }

    /** Call once everything has been read: a key that nobody asked for is a mistake. */
    public void rejectUnknownKeys() {
        root.rejectUnknownKeys();
    }

    private static @Nullable Node compose(String name, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(BoundedYaml.MAX_VALUES);
        options.setMergeOnCompose(true);
        try {
            return new Composer(new BoundedYaml(name, text, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            throw syntaxError(name, e);
        } catch (ReaderException e) {
            long line = 1
                    + text.chars()
                            .takeWhile(c -> c != e.getCodePoint())
                            .filter(c -> c == '\n')
                            .count();
            throw new InvalidSettingException(
                    "%s:%d: holds the control character U+%04X. Remove it, or save the file as UTF-8 text."
                            .formatted(name, line, e.getCodePoint()));
        } catch (YAMLException e) {
            throw new InvalidSettingException(name + ": " + e.getMessage() + ". Write the settings out more plainly.");
        }
    }

    private static InvalidSettingException syntaxError(String name, MarkedYAMLException e) {
        String problem = Text.printable(String.valueOf(e.getProblem()), 200);
        Mark at = e.getProblemMark();
        Mark opened = e.getContextMark();
        String where = name + ":" + (at == null ? 1 : at.getLine() + 1) + ": ";
        if (problem.contains("TAB")) {
            return new InvalidSettingException(where + "YAML does not allow a tab here. Use spaces.");
        }
        if (problem.contains("another document")) {
            return new InvalidSettingException(where + "a second YAML document begins here. Remove the '---'.");
        }
        String since = opened == null || at == null || opened.getLine() == at.getLine()
                ? ""
                : ", from line " + (opened.getLine() + 1) + " on";
        return new InvalidSettingException(where + "not valid YAML (" + problem
                + "). Check the indentation, colons, quotes and brackets" + since + ".");
    }
}
