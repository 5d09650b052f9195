package io.corewarden.agent;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A program for tests: ten threads that each want a twentieth of a CPU. */
public final class Load {

    private Load() {}

    public static void main(String[] arguments) {
        for (int i = 0; i < 10; i++) {
            new Thread(Load::workLightly).start();
        }
    }

    private static void workLightly() {
        while (true) {
            long until = System.nanoTime() + Duration.ofMillis(1).toNanos();
            while (System.nanoTime() < until) {
                Thread.onSpinWait();
            }
            LockSupport.parkNanos(Duration.ofMillis(19).toNanos());
        }
    }
}
