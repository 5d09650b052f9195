package io.corewarden.engine.messaging;

/**
 * Tells from the marks on engine-state whether this engine must give way. Of two engines the one that took over last
 * goes on, unless the other has committed meanwhile: its memory would then differ from the topic.
 */
final class Succession {

    private final String identity;
    private boolean announced;
    private boolean superseded;
    private boolean outdated;
    private String lastCommit = "";

    Succession(String identity) {
        this.identity = identity;
    }

    static String commitId(String identity, long number) {
        return identity + "/" + number;
    }

    void tookOver(String engine) {
        announced |= engine.equals(identity);
        superseded = announced && !engine.equals(identity);
    }

    void committed(String id) {
        lastCommit = id;
        outdated |= announced && !id.startsWith(identity + "/");
    }

    boolean isLastCommit(String id) {
        return lastCommit.equals(id);
    }

    boolean isReplaced() {
        return superseded || outdated;
    }
}
