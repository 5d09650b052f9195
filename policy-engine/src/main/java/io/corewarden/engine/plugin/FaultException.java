package io.corewarden.engine.plugin;

/** Foreign code failed, in the way that its {@link #fault} tells. */
public final class FaultException extends Exception {

    private static final long serialVersionUID = 1;

    private final String trace;

    public FaultException(Fault fault) {
        super(fault.reason(), null, false, false);
        this.trace = fault.trace();
    }

    public Fault fault() {
        return new Fault(String.valueOf(getMessage()), trace);
    }
}
