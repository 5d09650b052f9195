package io.corewarden.testing;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How a test is skipped: aloud, and never in CI. */
final class Skips {
    private Skips() {}

    static boolean inCi() {
        return "true".equals(System.getenv("CI"));
    }

    static ConditionEvaluationResult skip(String reason, boolean inCi) {
        if (inCi) {
            throw new IllegalStateException("CI=true forbids skipping this test, and " + reason);
        }
        return ConditionEvaluationResult.disabled(reason);
    }

    /** Maven counts skipped tests, but does not say why. */
    static ConditionEvaluationResult announced(ExtensionContext context, ConditionEvaluationResult result) {
        if (result.isDisabled()) {
            System.err.println("SKIPPED " + context.getDisplayName() + ": "
                    + result.getReason().orElseThrow());
        }
        return result;
    }
}
