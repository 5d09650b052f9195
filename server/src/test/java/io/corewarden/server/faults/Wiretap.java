package io.corewarden.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.server.config.Endpoint;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * Stands between the broker and all its clients, and can hold a chosen request on its way. That is how a process is
 * caught in a transaction that lasts milliseconds. Like a load balancer, it takes connections while the broker is dead.
 */
final class Wiretap implements AutoCloseable {

    record Request(ApiKeys kind, String client) {

        boolean is(ApiKeys wanted, String partOfClient) {
            return kind == wanted && client.contains(partOfClient);
        }
    }

    enum Fate {
        DELIVERED,
        /** It never reaches the broker, and the client hears nothing. */
        LOST,
        /** The broker acts on it, and the client hears nothing. */
        ANSWER_LOST
    }

    /** Keeps requests until it is told their fate. */
    final class Hold implements AutoCloseable {

        private final Predicate<Request> wanted;
        private final CompletableFuture<Fate> fate = new CompletableFuture<>();
        private volatile boolean caught;

        private Hold(Predicate<Request> wanted) {
            this.wanted = wanted;
        }

        boolean hasCaught() {
            return caught;
        }

        void end(Fate chosen) {
            holds.remove(this);
            fate.complete(chosen);
        }

        @Override
        public void close() {
            end(Fate.DELIVERED);
        }
    }

    private static final int CLIENT_LENGTH_AT = 12;

    private final Endpoint broker;
    private final ServerSocket door = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final List<Hold> holds = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "wiretap");
        thread.setDaemon(true);
        return thread;
    });

    Wiretap(Endpoint broker) throws IOException {
        this.broker = broker;
        threads.execute(this::accept);
    }

    Endpoint address() {
        return new Endpoint(Endpoint.LOOPBACK, door.getLocalPort());
    }

    Hold hold(Predicate<Request> wanted) {
        Hold hold = new Hold(wanted);
        holds.add(hold);
        return hold;
    }

    void releaseAll() {
        holds.forEach(Hold::close);
    }

    @Override
    public void close() throws IOException {
        releaseAll();
        door.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Connection connection = new Connection(door.accept());
                threads.execute(connection::carryRequests);
            }
        } catch (IOException closed) {
            releaseAll();
        }
    }

    private Fate fateOf(byte[] bytes) {
        ByteBuffer frame = ByteBuffer.wrap(bytes);
        int length = Math.max(0, frame.getShort(CLIENT_LENGTH_AT));
        Request request = new Request(
                ApiKeys.forId(frame.getShort(Integer.BYTES)),
                new String(bytes, CLIENT_LENGTH_AT + Short.BYTES, length, UTF_8));
        for (Hold hold : holds) {
            if (hold.wanted.test(request)) {
                hold.caught = true;
                return hold.fate.join();
            }
        }
        return Fate.DELIVERED;
    }

    private final class Connection {

        private final Socket client;
        private final Socket server = new Socket();
        private volatile boolean silent;

        Connection(Socket client) {
            this.client = client;
        }

        void carryRequests() {
            try (client;
                    server) {
                server.connect(new InetSocketAddress(broker.host(), broker.port()));
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                threads.execute(this::carryAnswers);
                DataInputStream in = new DataInputStream(client.getInputStream());
                while (true) {
                    int size = in.readInt();
                    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + size).putInt(size);
                    in.readFully(frame.array(), Integer.BYTES, size);
                    Fate fate = silent ? Fate.LOST : fateOf(frame.array());
                    silent = fate != Fate.DELIVERED;
                    if (fate != Fate.LOST) {
                        server.getOutputStream().write(frame.array());
                    }
                }
            } catch (IOException oneEndHasGone) {
                silent = true;
            }
        }

        private void carryAnswers() {
            byte[] buffer = new byte[16 * 1024];
            try (client;
                    InputStream in = server.getInputStream()) {
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    if (!silent) {
                        client.getOutputStream().write(buffer, 0, count);
                    }
                }
            } catch (IOException oneEndHasGone) {
                silent = true;
            }
        }
    }
}
