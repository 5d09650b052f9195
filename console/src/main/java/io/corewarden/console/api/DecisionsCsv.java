package io.corewarden.console.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.Paging;
import io.vertx.core.http.HttpConnection;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decisions as CSV, written a page at a time, so that an export of any length takes the memory of one page. */
final class DecisionsCsv {

    static final String MEDIA_TYPE = "text/csv; charset=utf-8";

    private record Column(String name, Function<DecisionSummary, @Nullable Object> value) {}

    /** New ones go at the end. */
    private static final List<Column> COLUMNS = List.of(
            new Column("time", DecisionSummary::time),
            new Column("id", DecisionSummary::id),
            new Column("policy", DecisionSummary::policy),
            new Column("mode", row -> row.mode().label()),
            new Column("action", row -> row.action().label()),
            new Column("result", row -> row.result().label()),
            new Column("job", row -> row.subject().job()),
            new Column("run", row -> row.subject().run()),
            new Column("user", row -> row.subject().user()),
            new Column("node", row -> row.subject().node()),
            new Column("nodeGroup", row -> row.subject().nodeGroup()),
            new Column("code", DecisionSummary::code),
            new Column("reason", DecisionSummary::reason),
            new Column("evidence", row -> Json.text(row.evidence())),
            new Column("victims", row -> victims(row.loan())),
            new Column("outcomeTime", row -> part(row.outcome(), Outcome::time)),
            new Column("outcomeDetail", row -> part(row.outcome(), Outcome::detail)),
            new Column("endTime", row -> part(row.end(), Outcome::time)),
            new Column("endDetail", row -> part(row.end(), Outcome::detail)));

    /** Also after a semicolon, where a spreadsheet in much of Europe would begin a cell. */
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*+[-=+@\uFF0D\uFF1D\uFF0B\uFF20])");

    private static final int MAX_CELL = 32_000;
    private static final int PAGE_SIZE = 500;
    private static final CsvMapper CSV = CsvMapper.builder()
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .build();

    private final Function<Paging, Page<DecisionSummary>> pages;
    private final Page<DecisionSummary> first;

    /** Asks for the first page at once, while a refusal can still be answered as one. */
    DecisionsCsv(Function<Paging, Page<DecisionSummary>> pages) {
        this.pages = pages;
        this.first = pages.apply(Paging.first(PAGE_SIZE));
    }

    /** Once rows have gone out it is too late for a status, and a part must not pass for the whole. */
    void writeOrBreakOff(OutputStream out, HttpConnection connection) throws IOException {
        try {
            writeTo(out);
        } catch (RuntimeException e) {
            // Until it is closed, the framework could still end the answer as if all were well.
            connection
                    .close()
                    .otherwiseEmpty()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
            throw e;
        }
    }

    void writeTo(OutputStream out) throws IOException {
        try (SequenceWriter csv =
                CSV.writer(CsvSchema.emptySchema().withLineSeparator("\r\n")).writeValues(out)) {
            csv.write(COLUMNS.stream().map(Column::name).toList());
            Page<DecisionSummary> page = first;
            while (true) {
                for (DecisionSummary decision : page.items()) {
                    csv.write(COLUMNS.stream()
                            .map(column -> cell(column.value().apply(decision)))
                            .toList());
                }
                if (page.next() == null) {
                    return;
                }
                page = pages.apply(new Paging(PAGE_SIZE, page.next()));
            }
        }
    }

    /** An apostrophe makes a spreadsheet take what follows for text. */
    private static String cell(@Nullable Object value) {
        return value == null
                ? ""
                : FORMULA.matcher(Text.printable(value.toString(), MAX_CELL)).replaceAll("$1'");
    }

    private static @Nullable Object part(@Nullable Outcome outcome, Function<Outcome, Object> part) {
        return outcome == null ? null : part.apply(outcome);
    }

    private static @Nullable String victims(@Nullable Loan loan) {
        return loan == null ? null : loan.victims().stream().map(Subject::job).collect(Collectors.joining(" "));
    }
}
