package io.corewarden.agent.link;

import io.corewarden.bus.BusAddress;

/** Chooses the link that a credential allows. */
public final class Links {

    private Links() {}

    /** Connects to nothing yet, but throws if a setting is wrong. */
    public static Link open(BusAddress bus) {
        Dialer dialer = Dialer.ifUnderstood(bus.properties());
        return dialer == null ? ProducerLink.open(bus) : new DirectLink(bus, dialer, System::nanoTime);
    }
}
