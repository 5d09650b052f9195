package io.corewarden.executor.pbs;

import io.corewarden.executor.saved.ListingParser;
import io.corewarden.executor.saved.PollParser;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.Map;

public final class PbsParsers {

    private static final String RUNNING = """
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

            """;

    private static final String POLL = "$ qstat -f\n" + RUNNING + """
            Job Id: 9.head
                Job_Name = wait
                Job_Owner = bob@head
                job_state = Q
                queue = workq
                server = head
                ctime = Tue Apr  9 15:01:47 2013
                Hold_Types = n
                qtime = Tue Apr  9 15:01:47 2013
                Rerunable = True
                Resource_List.ncpus = 2
                Resource_List.place = scatter
                Resource_List.select = 2:ncpus=1:arch=linux
                substate = 10
                comment = Not Running: Insufficient amount of resource: ncpus
                project = _pbs_project_default

            $ qstat -Bf
            Server: head
                scheduling = True
                query_other_jobs = True
                default_chunk.ncpus = 1
                max_run = [u:PBS_GENERIC=4]

            $ qstat -Qf
            Queue: workq
                queue_type = Execution
                max_run_res.ncpus = [g:chem=8]
                started = True

            $ pbsnodes
            node01
                 Mom = node01
                 state = offline
                 pcpus = 2
                 jobs = 7[1].head/0, 7[1].head/1
                 resources_available.arch = linux
                 resources_available.host = node01
                 resources_available.mem = 16gb
                 resources_available.ncpus = 2
                 resources_assigned.mem = 1048576kb
                 resources_assigned.ncpus = 2
                 comment = {corewarden fence} {corewarden loan=k3f9 borrower=9.head victims=7[1].head/1-17}

            $ id
            chem
            """;

    private PbsParsers() {}

    public static List<Parser> all() {
        return List.of(
                PollParser.of(
                        "pbs", commands -> new PbsScheduler(commands, new PbsSettings(null, null), Map.of()), POLL),
                ListingParser.of("pbs", new PbsListings(), "scene-pbsnodes-av.txt", "drifted-pbsnodes-v.txt")
                        .from(RUNNING),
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
