package io.corewarden.server.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Whatever the manual points at is there. */
class ReferencesTest {

    private static Path targetOf(Page page, String link) {
        String path = link.split("#", -1)[0];
        return path.isEmpty() ? page.file() : page.file().resolveSibling(path).normalize();
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String link : page.links()) {
                Path target = targetOf(page, link);
                String anchor = link.replaceFirst("[^#]*#?", "");
                if (Files.notExists(target)
                        || (!anchor.isEmpty() && !Page.read(target).anchors().contains(anchor))) {
                    broken.add(page + ": " + link);
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    @Test
    void everyPageIsInTheReadmeOrInAPageThatIs() throws IOException {
        List<Page> pages = Page.all();
        Page readme = pages.get(0);
        Set<Path> listed =
                readme.links().stream().map(link -> targetOf(readme, link)).collect(Collectors.toSet());
        Set<Path> reached = pages.stream()
                .filter(page -> page.equals(readme) || listed.contains(page.file()))
                .flatMap(page -> page.links().stream().map(link -> targetOf(page, link)))
                .collect(Collectors.toSet());

        assertThat(pages.subList(1, pages.size()))
                .filteredOn(page -> !reached.contains(page.file()))
                .isEmpty();
    }

    @Test
    void everyTestThatAPageNamesExists() throws IOException {
        Map<String, Path> sources = javaSources();
        List<String> missing = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String name : Page.found("`([A-Z][a-z]\\w+(?:Test|IT)(?:#\\w+)?)`", page.text())) {
                String[] parts = name.split("#", -1);
                Path source = sources.get(parts[0] + ".java");
                if (source == null
                        || (parts.length > 1 && !Files.readString(source).contains(" " + parts[1] + "("))) {
                    missing.add(page + ": " + name);
                }
            }
        }

        assertThat(missing).isEmpty();
    }

    private static Map<String, Path> javaSources() throws IOException {
        Map<String, Path> sources = new HashMap<>();
        Files.walkFileTree(Page.ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                boolean isOurs = !directory.endsWith("target") && !directory.endsWith(".git");
                return isOurs ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                sources.put(file.getFileName().toString(), file);
                return FileVisitResult.CONTINUE;
            }
        });
        return sources;
    }
}
