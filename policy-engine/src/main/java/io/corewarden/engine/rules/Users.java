package io.corewarden.engine.rules;

import io.corewarden.api.Backlog;
import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.Job;
import io.corewarden.api.JobRun;
import io.corewarden.api.RunLoad;
import io.corewarden.bus.decision.Action;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Whoever has a job that runs or is queued. Measurements are summed over their running jobs. */
enum Users implements Subjects<Users.User> {
    ALL;

    /** One user's jobs. */
    record User(String name, List<JobRun> running, List<Backlog> queued) {

        User(String name) {
            this(name, new ArrayList<>(), new ArrayList<>());
        }

        double ofRunning(ToDoubleFunction<RunLoad> figure) {
            return running.stream().mapToDouble(run -> Jobs.sum(run, figure)).sum();
        }

        long runningCpus() {
            return running.stream().mapToLong(Job::cpus).sum();
        }

        long queuedJobs() {
            return queued.stream().mapToLong(alike -> alike.jobs().size()).sum();
        }

        long queuedCpus() {
            return queued.stream()
                    .mapToLong(
                            alike -> (long) alike.jobs().size() * alike.first().cpus())
                    .sum();
        }
    }

    @Override
    public String word() {
        return "user";
    }

    @Override
    public List<Fact<User>> facts() {
        return List.of(
                Fact.text("user.name", User::name),
                Fact.count("user.runningJobs", user -> user.running().size()),
                Fact.count("user.runningCpus", User::runningCpus),
                Fact.count("user.queuedJobs", User::queuedJobs),
                Fact.count("user.queuedCpus", User::queuedCpus),
                Fact.measurement("user.granted", user -> user.ofRunning(RunLoad::grantedCpus)),
                Fact.measurement("user.used", user -> user.ofRunning(RunLoad::usedCpus)),
                Fact.measurement("user.demand", user -> user.ofRunning(RunLoad::demandCpus)),
                Fact.measurement("user.memoryGiB", user -> user.ofRunning(RunLoad::memoryBytes) / Fact.GIB));
    }

    @Override
    public List<Action> actions() {
        return List.of(Action.NOTIFY);
    }

    /** There is nothing to measure of somebody who runs nothing. */
    @Override
    public Collection<User> in(ClusterView view, boolean measuring) {
        Map<String, User> users = new TreeMap<>();
        for (JobRun run : view.runningJobs()) {
            users.computeIfAbsent(run.user(), User::new).running().add(run);
        }
        for (Backlog alike : view.backlogs()) {
            Job first = alike.first();
            if (first.state() == Job.State.QUEUED && (!measuring || users.containsKey(first.user()))) {
                users.computeIfAbsent(first.user(), User::new).queued().add(alike);
            }
        }
        return users.values();
    }

    @Override
    public boolean isMeasured(User user) {
        return !user.running().isEmpty() && user.running().stream().allMatch(Jobs.ALL::isMeasured);
    }

    @Override
    public Finding about(User user, boolean measuring, Findings findings, String code) {
        return findings.aboutUser(user.name(), code);
    }
}
