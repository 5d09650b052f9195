package io.corewarden.server.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.server.contract.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The manual's tables of keys say what the schema does, which {@code ConfigurationSchemaTest} holds to the code. */
class KeysTest {

    private static final JsonNode SCHEMA = Schemas.named("corewarden.schema.json");

    private static final Map<String, JsonNode> READ = new TreeMap<>();
    private static final List<Row> DOCUMENTED = new ArrayList<>();

    /** @param defaults the words of the row's "Default" column */
    private record Row(Page page, String key, List<String> defaults) {}

    @BeforeAll
    static void readBoth() throws IOException {
        collect(SCHEMA, "");
        for (Page page : Page.all()) {
            page.tables().forEach(table -> collect(page, table));
        }
    }

    private static void collect(JsonNode node, String key) {
        JsonNode schema = Schemas.resolve(SCHEMA, node);
        if (!key.isEmpty()) {
            READ.put(key.substring(1), schema);
        }
        schema.path("properties").forEachEntry((name, child) -> collect(child, key + "." + name));
        Map.of("items", "[]", "additionalProperties", ".NAME").forEach((field, step) -> {
            if (Schemas.resolve(SCHEMA, schema.path(field)).has("properties")) {
                collect(schema.get(field), key + step);
            }
        });
    }

    /** In a cell such as {@code `smtp.user`, `.port`}, the second key is beside the first. */
    private static void collect(Page page, List<List<String>> table) {
        String heading = table.get(0).get(0);
        List<String> under = Page.found("^Key under `(.+)`$", heading);
        if (under.isEmpty() && !(heading.equals("Key") && page.file().endsWith("configuration.md"))) {
            return;
        }
        for (List<String> row : table.subList(1, table.size())) {
            String last = "";
            for (String name : Page.found("`([^`]+)`", row.get(0))) {
                last = name.startsWith(".") ? last.substring(0, last.lastIndexOf('.')) + name : name;
                String key = under.isEmpty() ? last : under.get(0) + "." + last;
                DOCUMENTED.add(new Row(page, key, List.of(row.get(1).split("[`,; ]+", -1))));
            }
        }
    }

    /** Every policy, rule and proposer has the keys of a ladder, and one table gives them. */
    private static String asLadders(String key) {
        return key.replaceFirst("^(policies|rules|proposals)\\.[^.]+\\.(?=mode|steps|clear-after)", "policies.NAME.");
    }

    @Test
    void theManualNamesNoKeyThatIsNotRead() {
        assertThat(DOCUMENTED)
                .isNotEmpty()
                .filteredOn(row -> !READ.containsKey(row.key()))
                .isEmpty();
    }

    @Test
    void everyKeyThatTakesAValueIsInATable() {
        List<String> leaves = READ.keySet().stream()
                .filter(key -> READ.keySet().stream()
                        .noneMatch(other -> other.startsWith(key + ".") || other.startsWith(key + "[]")))
                .map(KeysTest::asLadders)
                .distinct()
                .toList();
        List<String> documented =
                DOCUMENTED.stream().map(row -> asLadders(row.key())).toList();

        assertThat(leaves)
                .isNotEmpty()
                .filteredOn(key -> !documented.contains(key))
                .isEmpty();
    }

    @Test
    void eachDefaultIsTheCodes() {
        assertThat(DOCUMENTED)
                .filteredOn(row ->
                        READ.containsKey(row.key()) && READ.get(row.key()).has("default"))
                .isNotEmpty()
                .filteredOn(row -> !row.defaults()
                        .contains(READ.get(row.key()).get("default").asText()))
                .isEmpty();
    }
}
