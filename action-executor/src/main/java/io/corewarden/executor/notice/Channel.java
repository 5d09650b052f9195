package io.corewarden.executor.notice;

/** A way out. It is called on its route's thread alone, and must end within a deadline. */
@FunctionalInterface
public interface Channel {

    /** Returning means that the other side has taken it. {@code recipient} is an address, or a webhook's name. */
    void send(String recipient, Batch batch) throws DeliveryException;
}
