package io.corewarden.executor.slurm;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Job.Placement;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what squeue, sinfo, scontrol or slurmrestd wrote to files: tables with a header, or JSON. */
public final class SavedListings implements ListingReader {

    static final String SQUEUE = "squeue -a -O 'JobID:|,JobArrayID:|,UserName:|,State:|,Partition:|,NumCPUs:|,"
            + "PriorityLong:|,RestartCnt:|,SubmitTime:|,StartTime:|,NodeList:|'";
    static final String SINFO = "sinfo -a -N -O 'NodeList:|,Partition:|,StateLong:|,CPUs:|'";

    @Override
    public String wanted() {
        return "squeue -a --json and scontrol -a --json show nodes (before Slurm 23.02, sinfo --json), or of " + SQUEUE
                + " and " + SINFO;
    }

    /** Of a job listed twice, the later row counts. */
    @Override
    public Listing read(List<SavedFile> files) throws UnreadableListingException {
        SavedRows saved = new SavedRows();
        for (SavedFile file : files) {
            try {
                if (file.text().stripLeading().startsWith("{")) {
                    SavedJson.read(file.text(), saved);
                } else {
                    SavedColumns.read(file, saved);
                }
            } catch (IllegalArgumentException e) {
                throw file.refused(String.valueOf(e.getMessage()));
            }
        }
        List<String> problems = new ArrayList<>(saved.problems);
        List<Node> nodes = Rows.nodes(saved.nodes, problems);
        Map<String, Integer> nodeCpus = Placements.cpusByName(nodes);
        Map<String, Job> jobs = new LinkedHashMap<>();
        for (SlurmJob job : Rows.jobs(saved.jobs, problems)) {
            List<Integer> shares = saved.cpusPerNode.getOrDefault(job.rawId(), List.of());
            jobs.put(job.id(), job.placed(placements(job, shares, nodeCpus)));
        }
        return new Listing(List.copyOf(jobs.values()), nodes, problems);
    }

    /** Some releases list cores instead of CPUs, so the shares count only if they add up. */
    private static List<Placement> placements(SlurmJob job, List<Integer> shares, Map<String, Integer> nodeCpus) {
        if (shares.size() != job.nodes().size()
                || shares.stream().mapToLong(Integer::longValue).sum()
                        != job.job().cpus()) {
            return Placements.upperBound(job, nodeCpus);
        }
        List<Placement> placements = new ArrayList<>();
        for (int i = 0; i < shares.size(); i++) {
            placements.add(new Placement(job.nodes().get(i), shares.get(i)));
        }
        return placements;
    }
}
