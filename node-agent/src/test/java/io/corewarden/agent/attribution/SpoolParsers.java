package io.corewarden.agent.attribution;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.corewarden.agent.proc.ProcFs;
import io.corewarden.testing.fuzz.Parser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a scheduler's daemon keeps of a job on its node. A file may be read while it is half written. */
public final class SpoolParsers {

    private static final int SESSION = 77;

    private SpoolParsers() {}

    public static List<Parser> all() {
        ByteBuffer task = ByteBuffer.allocate(400).order(ByteOrder.nativeOrder());
        task.put("42[7].head".getBytes(US_ASCII)).putInt(320, 1).putInt(324, 1).putInt(328, SESSION);
        return List.of(
                Parser.ofBytes("MoM's task", bytes -> {
                            write("mom/42.head.TK/00000001", bytes);
                            new MomTasks(proc(), Parser.scratch().resolve("mom")).jobOfSession(SESSION);
                        })
                        .from(task.array()),
                Parser.ofBytes("execd's job", bytes -> {
                            Path job = write("execd/active_jobs/42.1/config", bytes)
                                    .getParent();
                            write("execd/active_jobs/42.1/addgrpid", bytes);
                            ExecdSpool spool = new ExecdSpool(proc(), null);
                            spool.jobOfShepherdIn(job);
                            spool.jobOfGroup(20_001, 0);
                        })
                        .from("20001\nja_task_id=1\n"));
    }

    private static ProcFs proc() {
        return new ProcFs(Parser.scratch());
    }

    private static Path write(String name, byte[] bytes) throws IOException {
        Path file = Parser.scratch().resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }
}
