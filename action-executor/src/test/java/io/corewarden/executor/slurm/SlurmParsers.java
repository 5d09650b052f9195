package io.corewarden.executor.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.saved.ListingParser;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;

public final class SlurmParsers {

    private SlurmParsers() {}

    public static List<Parser> all() {
        return List.of(
                ListingParser.of(
                        "slurm",
                        new SavedListings(),
                        "squeue.txt",
                        "sinfo.txt",
                        "squeue-22.05.json",
                        "sinfo-22.05.json"),
                Parser.ofText(
                                "hostlist",
                                text -> assertThat(Hostlist.expand(text)).hasSizeLessThanOrEqualTo(Hostlist.MAX_HOSTS))
                        .refusingWith(IllegalArgumentException.class)
                        .from("r[0-1]n[01-04,09],login"),
                Parser.ofText(
                                "slurm marks",
                                text -> Marks.parse(Marks.parse(text).adminComment()))
                        .from("site [corewarden held] [corewarden suspended run=0-17 used=5 at=9 while-held]"
                                + " [corewarden loan=k3f9 node=node01 borrower=7_1 victim-run=0-17]"));
    }
}
