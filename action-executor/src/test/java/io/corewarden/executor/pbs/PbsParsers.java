package io.corewarden.executor.pbs;

import io.corewarden.executor.saved.ListingParser;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.Map;

public final class PbsParsers {

    private PbsParsers() {}

    public static List<Parser> all() {
        return List.of(
                ListingParser.of("pbs", new PbsListings(), "scene-pbsnodes-av.txt", "drifted-pbsnodes-v.txt")
                        .from("""
                                Job Id: 7[1].head
                                    Job_Name = relax
                                    Job_Owner = alice@head
                                    resources_used.walltime = 00:01:00
                                    job_state = R
                                    queue = workq
                                    server = head
                                    Checkpoint = u
                                    ctime = Tue Apr  9 15:01:47 2013
                                    exec_host = node01/0*2
                                    exec_vnode = (node01:ncpus=2:mem=1gb)
                                    Hold_Types = n
                                    qtime = Tue Apr  9 15:01:47 2013
                                    Rerunable = True
                                    Resource_List.ncpus = 2
                                    Resource_List.select = 1:ncpus=2:mem=1gb
                                    schedselect = 1:ncpus=2:mem=1gb
                                    stime = Tue Apr  9 15:01:48 2013
                                    substate = 42
                                    Variable_List = PBS_O_HOME=/home/alice,
                                \tPBS_O_LANG=C
                                    euser = alice
                                    egroup = chem
                                    run_count = 1
                                    project = _pbs_project_default

                                """),
                refusing(
                                "select",
                                text -> Chunk.parse(text).forEach(chunk -> {
                                    chunk.cpus();
                                    chunk.memoryBytes();
                                }))
                        .from("2:ncpus=4:mem=1.5gb+ncpus=1:arch=\"a+b\""),
                refusing("exec_vnode", text -> Seat.cpusOf(Seat.ofExecVnode(text)))
                        .from("(a:ncpus=2:mem=1gb)+(b[0]:ncpus=1+b[1]:ncpus=1)"),
                refusing("exec_host", text -> Seat.cpusOf(Seat.ofExecHost(text)))
                        .from("a/0*16+b/0-3,8"),
                refusing("pbs time", text -> Values.time("ctime", text)).from("Tue Apr  9 15:01:47 2013", "1365519707"),
                Parser.ofText("pbs limits", text -> Limit.of(new Stanza("workq", Map.of("max_run_res.ncpus", text))))
                        .from("[u:PBS_GENERIC=4],[g:\"chem\"=8],[o:PBS_ALL=16]"),
                Parser.ofText(
                                "pbs marks",
                                text -> Comment.parse(Comment.parse(text).quoted()))
                        .from("fan {corewarden fence} {corewarden held=3.head}"
                                + " {corewarden suspended=1.head run=1-17 for=k3f9 noted}"
                                + " {corewarden loan=k3f9 borrower=9.head victims=1.head/1-17 opening}"));
    }

    private static Parser refusing(String name, Parser.Reading<String> reading) {
        return Parser.ofText(name, reading).refusingWith(IllegalArgumentException.class);
    }
}
