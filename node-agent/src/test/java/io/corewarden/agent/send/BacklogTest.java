package io.corewarden.agent.send;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BacklogTest {

    @Test
    void theOldestGoWhenThereAreTooMany() throws InterruptedException {
        Backlog backlog = new Backlog(2, 1000);
        for (int i = 1; i <= 5; i++) {
            backlog.add(new Backlog.Held(new byte[10], i));
        }

        assertThat(backlog.dropped()).isEqualTo(3);
        assertThat(backlog.take().sinceNanos).isEqualTo(4);
    }

    @Test
    void theOldestGoWhenTheyAreTooLarge() {
        Backlog backlog = new Backlog(100, 25);
        for (int i = 1; i <= 5; i++) {
            backlog.add(new Backlog.Held(new byte[10], i));
        }

        assertThat(backlog.dropped()).isEqualTo(3);
        assertThat(backlog.bytes()).isEqualTo(20);
    }

    @Test
    void aSamplePutBackIntoAFullBacklogIsTheOneToGo() throws InterruptedException {
        Backlog backlog = new Backlog(1, 1000);
        backlog.add(new Backlog.Held(new byte[10], 1));
        Backlog.Held inFlight = backlog.take();
        backlog.add(new Backlog.Held(new byte[10], 2));

        backlog.putBack(inFlight);

        assertThat(backlog.dropped()).isEqualTo(1);
        assertThat(backlog.take().sinceNanos).isEqualTo(2);
    }
}
