package io.corewarden.deploy.pack;

/** A Maven artifact's name. The classifier is empty for most. */
record Coordinates(String group, String artifact, String version, String classifier) {

    String jarName() {
        return artifact + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + ".jar";
    }

    String pomPath() {
        return String.join("/", group.replace('.', '/'), artifact, version, artifact + "-" + version + ".pom");
    }

    String purl() {
        return "pkg:maven/" + group + "/" + artifact + "@" + version
                + (classifier.isEmpty() ? "" : "?classifier=" + classifier);
    }

    @Override
    public String toString() {
        return group + ":" + artifact + ":" + version;
    }
}
