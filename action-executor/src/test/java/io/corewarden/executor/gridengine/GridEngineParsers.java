package io.corewarden.executor.gridengine;

import io.corewarden.executor.saved.ListingParser;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;

public final class GridEngineParsers {

    private GridEngineParsers() {}

    public static List<Parser> all() {
        return List.of(
                ListingParser.of(
                        "gridengine",
                        new SavedXml(),
                        "qhost-q-F.xml",
                        "qstat-awkward-names.xml",
                        "qstat-f-r-gd.xml",
                        "qstat-r-array-ranges.xml"),
                Parser.ofText("qquota", text -> XmlReader.parse(text, Quota::read))
                        .refusingWith(SchedulerException.class)
                        .from("<qquota_result><qquota_rule name='percpu/1'><hosts>node01</hosts>"
                                + "<limit resource='slots' limit='2' value='1'/></qquota_rule></qquota_result>"),
                Parser.ofText("complexes", text -> Resources.parse(text).bookedMemory())
                        .from("#name shortcut\nh_vmem h_vmem MEMORY <= YES YES 0 0\n"),
                Parser.ofText("tasks", text -> Tasks.parse(text).forEach(range -> range.without(range.first())))
                        .refusingWith(IllegalArgumentException.class)
                        .from("5-25:10,30"),
                Parser.ofText("grid engine time", Times::parse)
                        .refusingWith(IllegalArgumentException.class)
                        .from("2026-01-01T10:00:00.123", "01/31/2026 10:00:00", "1767225600000"),
                Parser.ofText("loan note", text -> Note.parseAll("node01", text).forEach(Note::text))
                        .from("loan:k3f9/borrower:9/victims:1:17:alice:+4:18:al~20ice:/stopped:1:17+4:18"
                                + "/token:t/queue:all.q/cpus:2/requests:h_vmem~3D1G/held:9.2"));
    }
}
