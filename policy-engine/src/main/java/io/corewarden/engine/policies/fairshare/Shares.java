package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Job;
import io.corewarden.api.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whose share a job counts against, and what that share weighs. */
record Shares(Map<String, Double> users, Map<String, Double> groups, Unit unit) {

    /** What gets a share where no weight is given. */
    enum Unit {
        USER,
        GROUP
    }

    /** A user, or a group whose members share one guarantee. */
    record Owner(Unit unit, String name) {
        @Override
        public String toString() {
            return unit == Unit.GROUP ? "group " + name : name;
        }
    }

    static Shares read(Settings settings) {
        return new Shares(
                weights(settings.section("shares")),
                weights(settings.section("group-shares")),
                settings.choice("share-by", List.of(Unit.values())).orElse(Unit.USER));
    }

    private static Map<String, Double> weights(Settings section) {
        Map<String, Double> weights = new HashMap<>();
        section.keys().forEach(name -> weights.put(name, section.number(name, 1, 0.001, 1_000_000)));
        return weights;
    }

    /** A user with a weight of their own stands apart from their group. */
    Owner ownerOf(Job job) {
        String group = job.group().orElse(null);
        return group != null && (unit == Unit.GROUP || groups.containsKey(group)) && !users.containsKey(job.user())
                ? new Owner(Unit.GROUP, group)
                : new Owner(Unit.USER, job.user());
    }

    double weightOf(Owner owner) {
        return (owner.unit() == Unit.GROUP ? groups : users).getOrDefault(owner.name(), 1.0);
    }
}
