package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a borrower past the quotas that limit a host. In each set only the first rule that matches counts, so a
 * rule named after the loan is put first, and later taken out again. No rule of the site's is edited.
 */
record QuotaSets(Client client, String loan) {

    private static final Pattern SET = Pattern.compile("(?ms)^\\{\\s*name\\s+(\\S+).*?^}");

    /**
     * The quotas that stand in a job's way.
     *
     * @throws RefusedException if one of them is not about the host: a loan lifts nobody's personal limit
     */
    List<Quota> inTheWay(Row job, Instance where) throws SchedulerException {
        List<Quota> full = new ArrayList<>();
        for (Quota quota : Quota.covering(client, job, where)) {
            if (quota.hasRoomFor(job.slots())) {
                continue;
            }
            if (!quota.isAboutHost(where.host()) || quota.alsoLimits().stream().anyMatch(job.requests()::containsKey)) {
                throw new RefusedException(
                        "The resource quota " + quota.rule() + " keeps the job waiting, and a loan does not lift it.");
            }
            full.add(quota);
        }
        return full;
    }

    void lift(List<Quota> quotas, String host, int slots) throws SchedulerException {
        for (String name : quotas.stream().map(Quota::set).distinct().toList()) {
            String set = Client.unwrapped(client.read("qconf", "-srqs", name));
            if (!set.contains(rule())) {
                String first = "   limit name " + rule() + "hosts " + host + " to slots=" + slots + "\n";
                client.load("-Mrqs", set.replaceFirst("(?m)^(?=\\s*limit\\s)", Matcher.quoteReplacement(first)), name);
            }
        }
    }

    void restore() throws SchedulerException {
        Matcher set = SET.matcher(all());
        boolean changed = false;
        while (set.find()) {
            if (set.group().contains(rule())) {
                client.load("-Mrqs", set.group().replaceAll("(?m)^.*" + rule() + ".*\n", "") + "\n", set.group(1));
                changed = true;
            }
        }
        if (changed && all().contains(rule())) {
            throw new SchedulerException("qconf did not remove the quota rule " + rule());
        }
    }

    private String all() throws SchedulerException {
        return Client.unwrapped(client.readList("No resource quota set", "qconf", "-srqs"));
    }

    /** With the space that ends it, since one loan's id may begin another's. */
    private String rule() {
        return "corewarden_" + loan + " ";
    }
}
