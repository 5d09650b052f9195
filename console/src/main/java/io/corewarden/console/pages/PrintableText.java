package io.corewarden.console.pages;

import io.corewarden.bus.text.Text;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.Expression;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ResultMapper;
import io.quarkus.qute.TemplateNode.Origin;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Escaping stops markup, but not a name that hides or reverses the text around it. So every string that a template
 * writes is also made printable, here, where no template can forget it.
 */
@Singleton
final class PrintableText implements ResultMapper {

    private static final int MAX_LENGTH = 16_384;

    private final HtmlEscaper escaper = new HtmlEscaper(List.of("text/html"));

    void register(@Observes EngineBuilder engine) {
        engine.addResultMapper(this);
    }

    @Override
    public int getPriority() {
        return escaper.getPriority() + 1;
    }

    @Override
    public boolean appliesTo(Origin origin, Object result) {
        return result instanceof String && escaper.appliesTo(origin, result);
    }

    @Override
    public String map(Object result, Expression expression) {
        return escaper.map(Text.printable((String) result, MAX_LENGTH), expression);
    }
}
