package io.corewarden.simulator.faults;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Under these faults even the services' errors come by the thousand. The trace tells more. */
final class SilentServices implements BeforeAllCallback, AfterAllCallback {

    private static final Logger SERVICES = Logger.getLogger("io.corewarden");

    @Override
    public void beforeAll(ExtensionContext context) {
        SERVICES.setLevel(Level.OFF);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        SERVICES.setLevel(null);
    }
}
