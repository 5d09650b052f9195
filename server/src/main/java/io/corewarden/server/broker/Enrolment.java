package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.Site;
import org.jspecify.annotations.Nullable;

/** A whole credential for the embedded broker: a new login, and for an agent the key that signs its samples. */
public final class Enrolment {

    private Enrolment() {}

    /** Needs the broker to run. {@code node} is a host name, for an agent that serves one node. */
    public static Credential enroll(Site site, ClientRole role, @Nullable String node) {
        BusAddress services = Bus.address(site);
        // The key comes first, so that a failure leaves no login behind.
        SampleKey key =
                role == ClientRole.AGENT ? SigningSecretFile.of(site).read().keyFor(site.cluster(), node) : null;
        Credential login = Accounts.enroll(services, role, node);
        return key == null ? login : login.signingWith(key);
    }
}
