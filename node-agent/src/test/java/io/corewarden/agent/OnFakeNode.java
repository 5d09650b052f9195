package io.corewarden.agent;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a node of its own. */
public abstract class OnFakeNode {

    protected FakeNode node;

    @BeforeEach
    protected void boot(@TempDir Path folder) {
        node = new FakeNode(folder);
    }

    @AfterEach
    protected void shutDown() {
        node.close();
    }
}
