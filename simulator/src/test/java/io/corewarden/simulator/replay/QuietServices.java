package io.corewarden.simulator.replay;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The services log each outcome, of which a replay has thousands. */
final class QuietServices implements BeforeAllCallback, AfterAllCallback {

    private static final Logger SERVICES = Logger.getLogger("io.corewarden");

    @Override
    public void beforeAll(ExtensionContext context) {
        SERVICES.setLevel(Level.SEVERE);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        SERVICES.setLevel(null);
    }
}
