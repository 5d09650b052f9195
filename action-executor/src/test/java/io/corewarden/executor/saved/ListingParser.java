package io.corewarden.executor.saved;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.testing.fuzz.Parser;
import java.util.List;
import java.util.stream.Stream;

/** Fuzzes the reading of a saved listing, which shares its parsers with the live poll. */
public final class ListingParser {

    private ListingParser() {}

    /** The examples are among the recorded output in the folder of that name. */
    public static Parser of(String folder, ListingReader reader, String... examples) {
        return Parser.ofFile(
                        folder + " listing", file -> requirePublishable(reader.read(List.of(SavedFile.read(file)))))
                .refusingWith(UnreadableListingException.class)
                .fromFiles(Stream.of(examples).map(name -> path(folder, name)).toArray(String[]::new));
    }

    public static String path(String folder, String name) {
        return "action-executor/src/test/resources/io/corewarden/executor/" + folder + "/" + name;
    }

    /** One job that the engine could not read would make it doubt the whole poll. */
    public static void requirePublishable(Listing listing) throws Exception {
        for (Job job : listing.jobs()) {
            Json.read(Json.bytes(job), Job.class);
        }
        for (Node node : listing.nodes()) {
            Json.read(Json.bytes(node), Node.class);
        }
    }
}
