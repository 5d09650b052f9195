package io.corewarden.executor.slurm;

import java.util.List;

/** A column of squeue or sinfo: its name for {@code -O}, and its title in a header. */
enum Field {
    RAW_ID("JobID", "JOBID"),
    /** Titled like the raw id. It is {@code 5_1} for an array task and {@code 8+1} for a heterogeneous component. */
    ID("JobArrayID", "JOBID"),
    UID("UserID", "UID"),
    USER("UserName", "USER"),
    GROUP("GroupName", "GROUP"),
    STATE("State", "STATE"),
    PARTITION("Partition", "PARTITION"),
    CPUS("NumCPUs", "CPUS"),
    RESTARTS("RestartCnt", "RESTART_COUNT"),
    PRIORITY("PriorityLong", "PRIORITY"),
    SUBMITTED("SubmitTime", "SUBMIT_TIME"),
    STARTED("StartTime", "START_TIME"),
    TIME_USED("TimeUsed", "TIME"),
    NODES("NodeList", "NODELIST"),
    REASON("Reason", "REASON"),
    ADMIN_COMMENT("admin_comment", "ADMIN_COMMENT"),
    ACCOUNT("Account", "ACCOUNT"),
    NAME("Name", "NAME"),

    NODE_STATE("StateLong", "STATE"),
    NODE_CPUS("CPUs", "CPUS"),
    NODE_CPUS_BY_USE("CPUsState", "CPUS(A/I/O/T)");

    static final List<Field> OF_JOBS = List.of(
            RAW_ID,
            ID,
            UID,
            USER,
            GROUP,
            STATE,
            PARTITION,
            CPUS,
            RESTARTS,
            PRIORITY,
            SUBMITTED,
            STARTED,
            TIME_USED,
            NODES,
            REASON,
            ADMIN_COMMENT,
            ACCOUNT,
            NAME);

    static final List<Field> OF_NODES = List.of(NODES, PARTITION, NODE_STATE, NODE_CPUS);

    private final String option;
    private final String title;

    Field(String option, String title) {
        this.option = option;
        this.title = title;
    }

    String option() {
        return option;
    }

    String title() {
        return title;
    }
}
