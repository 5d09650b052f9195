package io.corewarden.deploy.pack;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** What Maven's local repository knows of the libraries. It is found from the jars that Maven gave this program. */
final class Repository {

    /** As a POM names it. Either may be empty. */
    record Declared(String name, String url) {}

    private final Set<Path> roots = new LinkedHashSet<>();
    private final Map<String, Coordinates> byJarName = new HashMap<>();

    private Repository() {}

    static Repository ofClassPath(String classPath) throws IOException {
        Repository repository = new Repository();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            Path pom = Path.of(entry.replaceFirst("\\.jar$", ".pom"));
            if (entry.endsWith(".jar") && Files.exists(pom)) {
                repository.learn(pom);
            }
        }
        return repository;
    }

    /** The path ends in GROUP/ARTIFACT/VERSION/FILE, and only the POM can say where the group begins. */
    private void learn(Path pom) throws IOException {
        Element project = parse(pom);
        String own = text(project, "groupId");
        String group = own.isEmpty() ? text(children(project, "parent").get(0), "groupId") : own;
        int names = pom.getNameCount();
        Coordinates library = new Coordinates(
                group, pom.getName(names - 3).toString(), pom.getName(names - 2).toString(), "");
        String path = pom.toString();
        if (path.endsWith(library.pomPath())) {
            roots.add(
                    Path.of(path.substring(0, path.length() - library.pomPath().length())));
            byJarName.put(library.jarName(), library);
        }
    }

    Optional<Coordinates> ofJar(String name) {
        return Optional.ofNullable(byJarName.get(name));
    }

    /** Its own, or else its nearest parent's. */
    List<Declared> licencesOf(Coordinates library) throws IOException {
        Element project = parse(roots.stream()
                .map(root -> root.resolve(library.pomPath()))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IOException("Maven's local repository has no POM of " + library + ".")));
        List<Declared> licences = children(project, "licenses").stream()
                .flatMap(list -> children(list, "license").stream())
                .map(licence -> new Declared(text(licence, "name"), text(licence, "url")))
                .toList();
        List<Element> parents = children(project, "parent");
        if (!licences.isEmpty() || parents.isEmpty()) {
            return licences;
        }
        Element parent = parents.get(0);
        return licencesOf(
                new Coordinates(text(parent, "groupId"), text(parent, "artifactId"), text(parent, "version"), ""));
    }

    private static Element parse(Path pom) throws IOException {
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            return parsers.newDocumentBuilder().parse(pom.toFile()).getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(pom + " cannot be read.", e);
        }
    }

    private static List<Element> children(Element parent, String name) {
        List<Element> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element && element.getTagName().equals(name)) {
                found.add(element);
            }
        }
        return found;
    }

    private static String text(Element parent, String name) {
        List<Element> found = children(parent, name);
        return found.isEmpty() ? "" : found.get(0).getTextContent().strip().replaceAll("\\s+", " ");
    }
}
