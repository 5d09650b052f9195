package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Hazard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The site's complexes, from {@code qconf -sc}, and so what a job's {@code -l} list means. */
final class Resources {

    static final Set<String> WALL_CLOCKS = Set.of("h_rt", "s_rt");

    private static final Set<String> MEMORY_PER_SLOT = Set.of("h_vmem", "s_vmem", "h_rss", "s_rss", "h_data");
    private static final Set<String> MEMORY_PER_HOST = Set.of("mem_free", "virtual_free");
    private static final Pattern AMOUNT = Pattern.compile(
            "(0[xX]\\p{XDigit}{1,15}|(?:\\d{1,18}\\.?|\\d{0,18}\\.\\d{1,15})(?:[eE]\\+?\\d{1,2})?)([kKmMgGtT]?)");
    private static final Pattern GPU = Pattern.compile("(?i)gpu|cuda");
    private static final Pattern MEMORY = Pattern.compile("(?!.*gpu).*(mem|ram).*");
    private static final Pattern PLAIN = Pattern.compile("[\\w.:+*?|&!@/()\\[\\]-]{1,200}");

    /** @param consumable NO, YES for each slot, or JOB */
    record Complex(String name, String type, String relation, String requestable, String consumable) {}

    private record Asked(Map<String, String> requests, Map<String, String> defaults) {}

    private final Map<String, Complex> byName;

    /** A poll asks for every job's. One thread does that, and no other uses the same instance. */
    private final Map<Asked, List<Hazard>> hazards = new HashMap<>();

    private Resources(Map<String, Complex> byName) {
        this.byName = byName;
    }

    Map<String, Complex> byName() {
        return byName;
    }

    static Resources parse(String table) {
        Map<String, Complex> byName = new HashMap<>();
        table.lines()
                .map(line -> line.strip().split("\\s+", -1))
                .filter(words -> words.length >= 6 && !words[0].startsWith("#"))
                .forEach(words -> byName.put(words[0], new Complex(words[0], words[2], words[3], words[4], words[5])));
        return new Resources(byName);
    }

    /** Whether an owner's text would be read back as it is, were it put into a list for a command. */
    static boolean isPlain(String text) {
        return PLAIN.matcher(text).matches();
    }

    static boolean isPlain(Map<String, String> requests) {
        return requests.entrySet().stream().allMatch(each -> isPlain(each.getKey()) && isPlain(each.getValue()));
    }

    /** As {@code -l} takes them. */
    static String list(Map<String, String> requests) {
        return requests.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(","));
    }

    /** What a queue instance must offer for all of a job's slots. */
    Map<String, String> totals(Row job) {
        Map<String, String> totals = new LinkedHashMap<>();
        charged(job)
                .forEach((name, value) -> totals.put(
                        name,
                        amount(value)
                                .filter(each -> is(name, "YES") && job.slots() > 1)
                                .map(each -> String.valueOf((long) Math.ceil(each * job.slots())))
                                .orElse(value)));
        return totals;
    }

    @Nullable
    Long memoryBytes(Row job) {
        double most = 0;
        for (Map.Entry<String, String> each : charged(job).entrySet()) {
            String name = each.getKey();
            if (MEMORY_PER_SLOT.contains(name) || MEMORY_PER_HOST.contains(name) || isBookedMemory(name)) {
                int times = is(name, "YES") || MEMORY_PER_SLOT.contains(name) ? job.slots() : 1;
                most = Math.max(most, amount(each.getValue()).orElse(0.0) * times);
            }
        }
        return most == 0 ? null : Long.valueOf((long) most);
    }

    /** The consumables that count memory. */
    List<String> bookedMemory() {
        return byName.keySet().stream().filter(this::isBookedMemory).toList();
    }

    /** A consumable that is neither memory nor a GPU is taken for a licence: it would be held and lie idle. */
    List<Hazard> hazards(Row job) {
        return hazards.computeIfAbsent(new Asked(job.requests(), job.defaults()), asked -> findHazards(job));
    }

    private List<Hazard> findHazards(Row job) {
        List<Hazard> found = new ArrayList<>();
        charged(job).forEach((name, value) -> {
            if (WALL_CLOCKS.contains(name) && !value.equalsIgnoreCase("infinity")) {
                found.add(Hazard.WALL_CLOCK);
            } else if (value.equalsIgnoreCase("false") || amount(value).equals(Optional.of(0.0))) {
                return;
            } else if (GPU.matcher(name).find()) {
                found.add(Hazard.GPU);
            } else if ((is(name, "YES") || is(name, "JOB")) && !hasType(name, "MEMORY")) {
                found.add(Hazard.LICENCE);
            }
        });
        return List.copyOf(found);
    }

    private static Map<String, String> charged(Row job) {
        Map<String, String> charged = new LinkedHashMap<>(job.defaults());
        charged.putAll(job.requests());
        charged.remove("slots");
        charged.remove(Setup.FENCE);
        return charged;
    }

    private boolean isBookedMemory(String name) {
        return hasType(name, "MEMORY") && MEMORY.matcher(name).matches() && (is(name, "YES") || is(name, "JOB"));
    }

    private boolean is(String name, String consumable) {
        Complex complex = byName.get(name);
        return complex != null && complex.consumable().equals(consumable);
    }

    private boolean hasType(String name, String type) {
        Complex complex = byName.get(name);
        return complex != null && complex.type().equals(type);
    }

    /** A capital multiplies by powers of 1024, and a small letter by powers of 1000. */
    private static Optional<Double> amount(String text) {
        Matcher parts = AMOUNT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String unit = parts.group(2);
        int power = unit.isEmpty() ? 0 : 1 + "kmgt".indexOf(unit.toLowerCase(Locale.ROOT));
        String digits = parts.group(1);
        double number = digits.regionMatches(true, 0, "0x", 0, 2)
                ? Long.decode(digits).doubleValue()
                : Double.parseDouble(digits);
        return Optional.of(number * Math.pow("KMGT".contains(unit) ? 1024 : 1000, power));
    }
}
