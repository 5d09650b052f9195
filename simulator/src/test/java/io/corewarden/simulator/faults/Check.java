package io.corewarden.simulator.faults;

/** What a run is held to. Those that are one of the promises begin with its number. */
enum Check {
    INNOCENT("1: a job within its grant is never warned or stopped for overuse"),
    WARNED("2: no job is stopped without a delivered warning and the time that it promised"),
    SAME_RUN("2: no decision touches a later run"),
    NOTHING_STAYS("3: nothing stays suspended or fenced"),
    RESTORED("3: restore undoes what a dead executor left"),
    USAGE("4: no usage is lost, misplaced or counted twice"),
    ONE_OUTCOME("4: every decision is carried out once, and gets one outcome"),
    TRUE_OUTCOME("what is reported as applied has happened"),
    MODE("observing touches nothing"),
    PAUSE("a paused engine only undoes"),
    EXEMPTION("what is exempt is left alone"),
    BUDGET("budgets are kept"),
    FRESH_LISTING("nothing is decided on a stale, failed or partial listing"),
    FRESH_WINDOW("nothing is decided on a stale or poorly covered window"),
    STAND_DOWN("the engine stands down when too many look guilty"),
    PENDING("a decision is pending until a poll begun after its outcome"),
    HAZARD("no job with a hazard is suspended for a loan"),
    BACK_OFF("a borrower rests after a failed loan"),
    PLUGINS("nothing counts that a plugin reports late, or after it has thrown"),
    RECORDED("what a rail refuses is recorded"),
    UNDOING("undoing passes every rail"),
    ALLOWED("the executor does only what it may"),
    EXPIRY("an expired decision is not carried out"),
    JOURNALLED("the intent is journalled before the command"),
    ADMINS("what somebody else did is never undone"),
    ROOM("a loan's job is resumed only where it has room"),
    RECOVERY("everything works again once the faults stop"),
    NO_SURPRISE("no service throws");

    final String sentence;

    Check(String sentence) {
        this.sentence = sentence;
    }
}
