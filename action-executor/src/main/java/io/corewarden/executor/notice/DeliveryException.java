package io.corewarden.executor.notice;

/** A batch was not taken. The message gives the cause and the cure; no cause is kept, as it might quote a secret. */
public final class DeliveryException extends Exception {

    private static final long serialVersionUID = 1;

    private final boolean mayPass;

    private DeliveryException(String why, boolean mayPass) {
        super(why);
        this.mayPass = mayPass;
    }

    /** Worth another try. */
    public static DeliveryException passing(String why) {
        return new DeliveryException(why, true);
    }

    /** Somebody must change something first. */
    public static DeliveryException lasting(String why) {
        return new DeliveryException(why, false);
    }

    public boolean mayPass() {
        return mayPass;
    }

    public String why() {
        return String.valueOf(getMessage());
    }
}
