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
    NODE_COUNT("NumNodes", "NODES"),
    MIN_MEMORY("MinMemory", "MIN_MEMORY"),
    /** Until the job starts, what it asks for. */
    TRES("tres-alloc", "TRES_ALLOC"),
    GRES_PER_JOB("tres-per-job", "TRES_PER_JOB"),
    GRES_PER_NODE("tres-per-node", "TRES_PER_NODE"),
    GRES_PER_SOCKET("tres-per-socket", "TRES_PER_SOCKET"),
    GRES_PER_TASK("tres-per-task", "TRES_PER_TASK"),
    LICENCES("Licenses", "LICENSES"),
    SHARING("OverSubscribe", "OVER_SUBSCRIBE"),
    REQUIRED_NODES("ReqNodes", "REQ_NODES"),
    CONSTRAINT("Feature", "FEATURES"),
    RESERVATION("Reservation", "RESERVATION"),
    DEPENDENCY("Dependency", "DEPENDENCY"),
    BATCH("BatchFlag", "BATCH_FLAG"),

    NODE_STATE("StateLong", "STATE"),
    NODE_CPUS("CPUs", "CPUS"),
    NODE_CPUS_BY_USE("CPUsState", "CPUS(A/I/O/T)"),
    NODE_FLAGS("StateComplete", "STATECOMPLETE"),
    NODE_FEATURES("features_act", "ACTIVE_FEATURES"),
    NODE_MEMORY("Memory", "MEMORY"),
    NODE_BOOKED_MEMORY("AllocMem", "ALLOCMEM"),
    NODE_SOCKETS("Sockets", "SOCKETS"),
    NODE_CORES_PER_SOCKET("Cores", "CORES"),
    NODE_THREADS_PER_CORE("Threads", "THREADS");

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
            NAME,
            NODE_COUNT,
            MIN_MEMORY,
            TRES,
            GRES_PER_JOB,
            GRES_PER_NODE,
            GRES_PER_SOCKET,
            GRES_PER_TASK,
            LICENCES,
            SHARING,
            REQUIRED_NODES,
            CONSTRAINT,
            RESERVATION,
            DEPENDENCY,
            BATCH);

    static final List<Field> OF_NODES = List.of(
            NODES,
            PARTITION,
            NODE_STATE,
            NODE_CPUS,
            NODE_FLAGS,
            NODE_FEATURES,
            NODE_MEMORY,
            NODE_BOOKED_MEMORY,
            NODE_SOCKETS,
            NODE_CORES_PER_SOCKET,
            NODE_THREADS_PER_CORE,
            REASON);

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
