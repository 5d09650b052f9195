package io.corewarden.deploy.pack;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * What the .deb and the .rpm have in common. Neither holds a file under /etc or /var, so no upgrade can touch a
 * site's configuration or data.
 *
 * @param items with only the directories that are the package's own
 * @param functions the shell functions that its scripts call
 */
record SystemPackage(Release release, Product product, List<Item> items, String oldestGlibc, String functions) {

    static SystemPackage of(Stage stage) throws IOException {
        Product product = stage.product();
        Path tree = stage.directory();
        Path deploy = stage.release().checkout().resolve("deploy");
        List<Item> items = new ArrayList<>(Item.under(tree, product.home()));
        items.removeIf(item -> item.path().startsWith(product.home() + "/share"));
        items.add(new Item.Directory("/etc/corewarden"));
        items.add(
                new Item.Link("/usr/bin/" + product.command, "../lib/" + product.packageName + "/" + product.command));
        items.addAll(Item.under(tree.resolve("share/doc"), "/usr/share/doc/" + product.packageName));
        for (String unit : product.units) {
            items.add(new Item.File("/usr/lib/systemd/system/" + unit, deploy.resolve("systemd/" + unit), false));
        }
        if (product == Product.SERVER) {
            items.addAll(Item.under(tree.resolve("share"), "/usr/share/corewarden"));
            items.removeIf(item -> item.path().matches("/usr/share/corewarden/(doc|man|systemd)(/.*)?"));
        }
        for (Path page : Trees.files(tree.resolve("share/man/man1"))) {
            // Both packages may be on one machine, and a file can belong to only one.
            if (product == Product.AGENT || !page.endsWith("corewarden-agent.1")) {
                String name = page.getFileName() + ".gz";
                items.add(new Item.File("/usr/share/man/man1/" + name, gzip(page, tree.resolveSibling(name)), false));
            }
        }
        return new SystemPackage(
                stage.release(),
                product,
                items,
                JavaRuntime.oldestGlibc(tree.resolve("runtime")),
                Files.readString(deploy.resolve("scripts/" + product.packageName + ".sh")) + "\n"
                        + Files.readString(deploy.resolve("scripts/life-cycle.sh")));
    }

    String script(String call) {
        return "#!/bin/sh\nset -e\n\n" + functions + "\n" + call + "\n";
    }

    private static Path gzip(Path file, Path compressed) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(compressed))) {
            Files.copy(file, out);
        }
        return compressed;
    }
}
