package io.corewarden.engine.guard;

import io.corewarden.api.ClusterView;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between a policy and its arguments for one call. Once tripped, every use of them throws. */
final class Breaker {

    static final int MAX_FINDINGS = 250_000;

    /** An error, so that it passes a policy's own handlers and ends its loops. */
    private static final class Tripped extends Error {

        private static final long serialVersionUID = 1;

        Tripped() {
            super("the call of evaluate is over, and its arguments may no longer be used");
        }
    }

    private final AtomicInteger findings = new AtomicInteger();
    private volatile boolean tripped;

    ClusterView around(ClusterView view) {
        Class<?>[] type = {ClusterView.class};
        return (ClusterView) Proxy.newProxyInstance(type[0].getClassLoader(), type, (proxy, method, arguments) -> {
            check();
            try {
                return method.invoke(view, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    void countFinding() {
        if (!tripped && findings.incrementAndGet() > MAX_FINDINGS) {
            trip();
        }
        check();
    }

    void trip() {
        tripped = true;
    }

    boolean isFlooded() {
        return findings.get() > MAX_FINDINGS;
    }

    private void check() {
        if (tripped) {
            throw new Tripped();
        }
    }
}
