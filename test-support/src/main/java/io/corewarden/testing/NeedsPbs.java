package io.corewarden.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that starts a {@link PbsLab}. OpenPBS is not packaged, so without {@code PBS_EXEC} the test is skipped with
 * the reason, even under {@code CI=true}.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(PbsCondition.class)
public @interface NeedsPbs {}
