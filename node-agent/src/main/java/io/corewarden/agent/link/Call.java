package io.corewarden.agent.link;

/** The requests that the agent makes, with the versions of each that it can fill in. They reach back to Kafka 1.0. */
enum Call {
    /** From 13 on it names topics by id. */
    PRODUCE(0, 3, 12, 9),
    METADATA(3, 4, 12, 9),
    SASL_HANDSHAKE(17, 1, 1, Short.MAX_VALUE),
    /** Every broker answers the first version. */
    API_VERSIONS(18, 0, 0, Short.MAX_VALUE),
    SASL_AUTHENTICATE(36, 0, 2, 2);

    final short key;
    final short oldest;
    final short newest;
    private final int firstFlexible;

    Call(int key, int oldest, int newest, int firstFlexible) {
        this.key = (short) key;
        this.oldest = (short) oldest;
        this.newest = (short) newest;
        this.firstFlexible = firstFlexible;
    }

    short requestHeaderVersion(short version) {
        return (short) (version >= firstFlexible ? 2 : 1);
    }

    short responseHeaderVersion(short version) {
        return (short) (version >= firstFlexible ? 1 : 0);
    }
}
