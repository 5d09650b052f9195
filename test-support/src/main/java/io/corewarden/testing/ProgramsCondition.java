package io.corewarden.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Decides for {@link NeedsPrograms}. */
final class ProgramsCondition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        List<String> missing = AnnotationSupport.findAnnotation(context.getElement(), NeedsPrograms.class).stream()
                .flatMap(needs -> Stream.of(needs.value()))
                .filter(program -> !isOnThePath(program))
                .toList();
        return missing.isEmpty()
                ? ConditionEvaluationResult.enabled("its programs are installed")
                : Skips.announced(
                        context, Skips.skip("it needs " + String.join(", ", missing) + " on the PATH", Skips.inCi()));
    }

    private static boolean isOnThePath(String program) {
        return Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory).resolve(program)));
    }
}
