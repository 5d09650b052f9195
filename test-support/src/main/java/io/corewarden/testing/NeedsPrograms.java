package io.corewarden.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs other programs. Where one is missing it is skipped with the reason, except under {@code CI=true}:
 * there it fails, so that a broken CI image cannot pass for a green build.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(ProgramsCondition.class)
public @interface NeedsPrograms {
    /** Names on the PATH, or absolute paths. */
    String[] value();
}
