package io.corewarden.console.ask;

/** The only way to the model, so that no page, route or command can forget who is asking. Safe for many threads. */
public interface Desk {
    Questions questions(Asker asker);

    /** Every method of it refuses anybody but an operator. */
    Steering steering(Asker asker);
}
