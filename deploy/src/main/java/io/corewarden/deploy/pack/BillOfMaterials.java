package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.cyclonedx.Version;
import org.cyclonedx.exception.GeneratorException;
import org.cyclonedx.generators.BomGeneratorFactory;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Component;
import org.cyclonedx.model.Dependency;
import org.cyclonedx.model.Hash;
import org.cyclonedx.model.License;
import org.cyclonedx.model.LicenseChoice;
import org.cyclonedx.model.Metadata;
import org.cyclonedx.model.Property;
import org.cyclonedx.model.license.Expression;

/** A package's libraries and runtime in CycloneDX, each library with the hash of its file as shipped. */
final class BillOfMaterials {

    private BillOfMaterials() {}

    @SuppressWarnings("JavaUtilDate") // The library's model has no other time.
    static String of(Stage stage, List<Library> libraries) throws IOException {
        Map<String, Component> components = new LinkedHashMap<>();
        for (Library library : libraries) {
            Component component = components.get(library.name().purl());
            if (component == null) {
                component = of(library);
                components.put(library.name().purl(), component);
            }
            Property path = new Property();
            path.setName("corewarden:path");
            path.setValue(stage.directory().relativize(library.file()).toString());
            component.addProperty(path);
        }
        if (Files.exists(stage.directory().resolve("runtime"))) {
            components.put("runtime", runtime());
        }
        Component product = product(stage);
        Dependency needs = new Dependency(product.getBomRef());
        components.values().forEach(component -> needs.addDependency(new Dependency(component.getBomRef())));
        Metadata about = new Metadata();
        about.setTimestamp(Date.from(stage.release().time()));
        about.setComponent(product);
        Bom bom = new Bom();
        bom.setSerialNumber("urn:uuid:" + UUID.randomUUID());
        bom.setMetadata(about);
        bom.setComponents(List.copyOf(components.values()));
        bom.addDependency(needs);
        try {
            return BomGeneratorFactory.createJson(Version.VERSION_16, bom).toJsonString();
        } catch (GeneratorException e) {
            throw new IOException(e);
        }
    }

    private static Component product(Stage stage) {
        String name = stage.product().packageName;
        String version = stage.release().version();
        Component product = component(Component.Type.APPLICATION, name, version, "pkg:generic/" + name + "@" + version);
        License apache = new License();
        apache.setId("Apache-2.0");
        product.setLicenses(choiceOf(List.of(apache)));
        return product;
    }

    private static Component of(Library library) throws IOException {
        Coordinates name = library.name();
        Path file = library.file();
        Component component = component(Component.Type.LIBRARY, name.artifact(), name.version(), name.purl());
        component.setGroup(name.group());
        component.addHash(new Hash(Hash.Algorithm.SHA_256, Trees.digest("SHA-256", file)));
        component.setLicenses(choiceOf(library.licences()));
        return component;
    }

    private static Component runtime() {
        String version = System.getProperty("java.version");
        Component runtime = component(Component.Type.PLATFORM, "openjdk", version, "pkg:generic/openjdk@" + version);
        runtime.setPublisher(System.getProperty("java.vendor"));
        runtime.setDescription("Some modules of build " + Runtime.version());
        LicenseChoice licence = new LicenseChoice();
        licence.setExpression(new Expression("GPL-2.0-only WITH Classpath-exception-2.0"));
        runtime.setLicenses(licence);
        return runtime;
    }

    private static Component component(Component.Type type, String name, String version, String purl) {
        Component component = new Component();
        component.setType(type);
        component.setName(name);
        component.setVersion(version);
        component.setPurl(purl);
        component.setBomRef(purl);
        return component;
    }

    private static LicenseChoice choiceOf(List<License> licences) {
        LicenseChoice choice = new LicenseChoice();
        licences.forEach(choice::addLicense);
        return choice;
    }
}
