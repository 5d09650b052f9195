package io.corewarden.agent.send;

import io.corewarden.agent.link.Links;
import io.corewarden.bus.BusAddress;

/** Tries a credential's settings without connecting. */
final class Producers {

    private Producers() {}

    /**
     * Finds what is wrong with a credential's settings and will not mend by itself.
     *
     * @throws IllegalArgumentException with the cause
     */
    static void check(BusAddress bus) {
        try {
            Links.open(bus).close();
        } catch (RuntimeException e) {
            if (Trouble.of(e) != Trouble.NO_ADDRESS) {
                throw new IllegalArgumentException(Trouble.detail(e), e);
            }
        }
    }
}
