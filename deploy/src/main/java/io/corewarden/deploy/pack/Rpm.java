package io.corewarden.deploy.pack;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.packager.rpm.RpmVersion;
import org.eclipse.packager.rpm.build.BuilderContext;
import org.eclipse.packager.rpm.build.BuilderOptions;
import org.eclipse.packager.rpm.build.DigestAlgorithm;
import org.eclipse.packager.rpm.build.FileInformation;
import org.eclipse.packager.rpm.build.FileInformationProvider;
import org.eclipse.packager.rpm.build.RpmBuilder;
import org.eclipse.packager.rpm.deps.RpmDependencyFlags;

/** An .rpm. Its scripts are told how many versions will be installed afterwards. */
final class Rpm {

    private Rpm() {}

    static void write(SystemPackage contents, Path out) throws IOException {
        Product product = contents.product();
        Release release = contents.release();
        String stem = product.packageName + "-" + release.packageVersion() + "-1";
        BuilderOptions options = new BuilderOptions();
        options.setFileDigestAlgorithm(DigestAlgorithm.SHA256);
        try (RpmBuilder rpm = new RpmBuilder(
                product.packageName,
                new RpmVersion(release.packageVersion(), "1"),
                release.processor(),
                out.resolve(stem + "." + release.processor() + ".rpm"),
                options)) {
            RpmBuilder.PackageInformation about = rpm.getInformation();
            about.setSummary(product.summary);
            about.setDescription(product.description);
            about.setLicense("Apache-2.0, and others: see THIRD-PARTY.txt");
            about.setBuildHost("localhost");
            // Without this, rpm takes it for a package of sources.
            about.setSourcePackage(stem + ".src.rpm");

            rpm.addRequirement("libc.so.6(GLIBC_" + contents.oldestGlibc() + ")(64bit)", null);
            rpm.addRequirement("libstdc++.so.6()(64bit)", null);
            rpm.addRequirement("libz.so.1()(64bit)", null);
            rpm.addRequirement("sed", null);
            if (product == Product.AGENT) {
                rpm.addRequirement("/usr/sbin/useradd", null, RpmDependencyFlags.SCRIPT_POST);
            } else {
                rpm.addRequirement("findutils", null);
            }
            rpm.setPreInstallationScript(contents.script("[ \"$1\" = 1 ] || stop_service"));
            rpm.setPostInstallationScript(contents.script("if [ \"$1\" = 1 ]; then installed; else upgraded; fi"));
            rpm.setPreRemoveScript(contents.script("[ \"$1\" != 0 ] || { removing; disable_units; }"));
            rpm.setPostRemoveScript(contents.script("[ \"$1\" != 0 ] || removed"));

            BuilderContext payload = rpm.newContext();
            for (Item item : contents.items()) {
                if (item instanceof Item.File file) {
                    payload.addFile(file.path(), file.source(), with(file.mode(), release));
                } else if (item instanceof Item.Link link) {
                    payload.addSymbolicLink(link.path(), link.target(), with(0777, release));
                } else {
                    payload.addDirectory(item.path(), with(0755, release));
                }
            }
            rpm.build();
        }
    }

    private static FileInformationProvider<Object> with(int mode, Release release) {
        return (name, source, type) -> {
            FileInformation file = new FileInformation();
            file.setMode((short) mode);
            file.setTimestamp(release.time());
            return file;
        };
    }
}
