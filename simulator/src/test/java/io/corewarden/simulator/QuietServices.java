package io.corewarden.simulator;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The services log each outcome, of which a long simulation has thousands. Only {@code least} and above pass. */
public record QuietServices(Level least) implements BeforeAllCallback, AfterAllCallback {

    private static final Logger SERVICES = Logger.getLogger("io.corewarden");

    @Override
    public void beforeAll(ExtensionContext context) {
        SERVICES.setLevel(least);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        SERVICES.setLevel(null);
    }
}
