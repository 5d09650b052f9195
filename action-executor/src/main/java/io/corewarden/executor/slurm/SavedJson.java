package io.corewarden.executor.slurm;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/**
 * The JSON that Slurm's commands and slurmrestd have printed since 21.08. It is streamed, so only one job or node is a
 * tree at any time.
 */
final class SavedJson {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser parser;
    private final SavedRows into;

    private SavedJson(JsonParser parser, SavedRows into) {
        this.parser = parser;
        this.into = into;
    }

    /** Throws an {@link IllegalArgumentException} with the cause if the text is no such listing. */
    static void read(String text, SavedRows into) {
        try (JsonParser parser = MAPPER.createParser(text)) {
            // One file may hold the output of both commands.
            while (parser.nextToken() != null) {
                new SavedJson(parser, into).readAnswer();
            }
        } catch (StreamConstraintsException e) {
            throw new IllegalArgumentException(
                    "is nested too deep, or has too long a name or number, to be Slurm's", e);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new IllegalArgumentException(
                    text.stripTrailing().endsWith("}")
                                    && at != null
                                    && at.getCharOffset() < text.stripTrailing().length()
                            ? "is garbled in line " + at.getLineNr()
                            : "is cut short or garbled",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readAnswer() throws IOException {
        boolean listed = false;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            boolean isArray = parser.nextToken() == JsonToken.START_ARRAY;
            if (isArray && key.equals("jobs")) {
                listed = true;
                readJobs();
            } else if (isArray && key.equals("nodes")) {
                listed = true;
                forEach(node -> into.nodes.addAll(JsonRows.node(node)));
            } else if (isArray && key.equals("errors")) {
                forEach(SavedJson::refuse);
            } else if (isArray && key.equals("sinfo")) {
                throw new IllegalArgumentException("is sinfo's summary of groups of nodes");
            } else {
                parser.skipChildren();
            }
        }
        if (!listed) {
            throw new IllegalArgumentException("is JSON with neither a list of jobs nor one of nodes");
        }
    }

    private void readJobs() throws IOException {
        int before = into.jobs.size();
        forEach(job -> {
            Row row = JsonRows.job(job);
            into.jobs.add(row);
            into.cpusPerNode.put(row.text(Field.RAW_ID), JsonRows.cpusPerNode(job));
        });
        if (into.jobs.size() > before
                && into.jobs.stream()
                        .skip(before)
                        .allMatch(row -> row.text(Field.STATE).isEmpty())) {
            throw new IllegalArgumentException("lists jobs that have no job_state, as sacct does");
        }
    }

    private void forEach(Consumer<JsonNode> reader) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.accept(MAPPER.readTree(parser));
        }
    }

    /** With the controller down, some releases exit 0 and list nothing. Only this tells. */
    private static void refuse(JsonNode error) {
        String said = (error.path("error").asText("") + " "
                        + error.path("description").asText(""))
                .strip();
        throw new IllegalArgumentException("is the answer of a command that failed ("
                + Text.printable(said.isEmpty() ? error.toString() : said, 200) + ")");
    }
}
